#include "harness/timing/stopwatch.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "absl/strings/str_join.h"
#include "harness/results/statistics.h"
#include "harness/system/text.h"

namespace bfbench {
namespace {

// The library would take the processor time of the harness, which only waits.
constexpr const char* kCpuCounter = "cpu_seconds";
// The library skips a name that starts with DISABLED_, as a program's may.
constexpr std::string_view kPrefix = "lap:";

using Timing = benchmark::BenchmarkReporter::Run;

void Take(benchmark::State& state, const Lap& lap) {
  while (state.KeepRunning()) {
    if (const std::optional<Usage> usage = lap.take()) {
      state.SetIterationTime(Seconds(usage->wall_ns));
      state.counters[kCpuCounter] = Seconds(usage->cpu_ns);
    } else {
      state.SkipWithError("no time");
    }
  }
}

// The library takes its defaults from BENCHMARK_* in the environment. These would make it write a
// file, reorder the laps, repeat them or leave them out.
void OverrideEnvironment() {
  static std::array<std::string, 13> words = {"bfbench",
                                              "--benchmark_out=",
                                              "--benchmark_list_tests=false",
                                              "--benchmark_enable_random_interleaving=false",
                                              "--benchmark_min_warmup_time=0",
                                              "--benchmark_report_aggregates_only=false",
                                              "--benchmark_display_aggregates_only=false",
                                              "--benchmark_perf_counters=",
                                              "--benchmark_format=console",
                                              "--benchmark_out_format=json",
                                              "--benchmark_color=auto",
                                              "--benchmark_time_unit=ns",
                                              "--v=0"};
  std::array<char*, words.size()> arguments = {};
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  int count = arguments.size();
  benchmark::Initialize(&count, arguments.data());
}

double MedianOf(std::span<const Timing> timings, double Timing::*time) {
  std::vector<double> times(timings.size());
  std::ranges::transform(timings, times.begin(), time);
  return Median(times).value;
}

}  // namespace

class Stopwatch::Collector final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (Run run : runs) {
      // A lap that gave no time has no counter. The library's own mark differs between versions.
      const auto cpu_time = run.counters.extract(kCpuCounter);
      if (cpu_time.empty()) continue;
      run.cpu_accumulated_time = cpu_time.mapped();
      by_name_[run.run_name.function_name.substr(kPrefix.size())].push_back(run);
    }
  }

  void Forget(const std::string& name) { by_name_.erase(name); }

  // compare.py takes its overall mean across repetitions, so each name needs equally many.
  void Replay(benchmark::BenchmarkReporter& reporter) const {
    size_t batches = std::numeric_limits<size_t>::max();
    for (const auto& [name, runs] : by_name_) batches = std::min(batches, runs.size());
    reporter.ReportContext(Context());
    int64_t family = 0;
    for (const auto& [name, runs] : by_name_) {
      std::vector<Run> medians;
      for (size_t batch = 0; batch < batches; ++batch) {
        const std::span<const Run> part(runs.data() + batch * runs.size() / batches,
                                        runs.data() + (batch + 1) * runs.size() / batches);
        Run& run = medians.emplace_back(part.front());
        run.run_name = {};
        run.run_name.function_name = name;
        run.family_index = family;
        run.repetitions = static_cast<int64_t>(batches);
        run.repetition_index = static_cast<int64_t>(batch);
        run.real_accumulated_time = MedianOf(part, &Run::real_accumulated_time);
        run.cpu_accumulated_time = MedianOf(part, &Run::cpu_accumulated_time);
      }
      reporter.ReportRuns(medians);
      ++family;
    }
    reporter.Finalize();
  }

 private:
  std::map<std::string, std::vector<Run>> by_name_;
};

Stopwatch::Stopwatch() : collector_(std::make_unique<Collector>()) { OverrideEnvironment(); }

Stopwatch::~Stopwatch() = default;

absl::Status Stopwatch::RunRound(std::span<const Lap> laps) {
  size_t taken = 0;
  for (const Lap& lap : laps) {
    const auto take = [&](benchmark::State& state) {
      Take(state, lap);
      ++taken;
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it.
    benchmark::RegisterBenchmark((std::string(kPrefix) + lap.name).c_str(), take)
        ->UseManualTime()
        ->Iterations(1)
        ->Repetitions(1);
  }
  benchmark::RunSpecifiedBenchmarks(collector_.get(), "all");
  benchmark::ClearRegisteredBenchmarks();
  if (taken == laps.size()) return absl::OkStatus();
  return absl::InternalError(
      "Google Benchmark did not take each sample once; unset BENCHMARK_* in the environment");
}

void Stopwatch::Forget(const std::string& name) { collector_->Forget(name); }

std::string Stopwatch::Json(std::span<const std::string> context) const {
  benchmark::AddCustomContext("bfbench", Printable(absl::StrJoin(context, " | ")));
  std::ostringstream json;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&json);
  collector_->Replay(reporter);
  return json.str();
}

bool Stopwatch::CpuSpeedVaries() {
  return benchmark::CPUInfo::Get().scaling == benchmark::CPUInfo::ENABLED;
}

}  // namespace bfbench
