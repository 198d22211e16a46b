#include "harness/timing/stopwatch.h"

#include <benchmark/benchmark.h>

#include <map>
#include <sstream>

namespace bfbench {
namespace {

// The library would take the processor time of the harness, which only waits.
constexpr const char* kCpuCounter = "cpu_seconds";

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

}  // namespace

class Stopwatch::Collector final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (Run run : runs) {
      if (run.error_occurred) continue;
      run.cpu_accumulated_time = run.counters.extract(kCpuCounter).mapped();
      by_name_[run.run_name.function_name].push_back(run);
    }
  }

  void Forget(const std::string& name) { by_name_.erase(name); }

  void Replay(benchmark::BenchmarkReporter& reporter) const {
    reporter.ReportContext(Context());
    int64_t family = 0;
    for (auto [name, runs] : by_name_) {
      int64_t repetition = 0;
      for (Run& run : runs) {
        run.run_name = {};
        run.run_name.function_name = name;
        run.family_index = family;
        run.repetitions = std::ssize(runs);
        run.repetition_index = repetition++;
      }
      reporter.ReportRuns(runs);
      ++family;
    }
    reporter.Finalize();
  }

 private:
  std::map<std::string, std::vector<Run>> by_name_;
};

Stopwatch::Stopwatch() : collector_(std::make_unique<Collector>()) {}

Stopwatch::~Stopwatch() = default;

void Stopwatch::RunRound(std::span<const Lap> laps) {
  for (const Lap& lap : laps) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it.
    benchmark::RegisterBenchmark(lap.name.c_str(), [&lap](auto& state) { Take(state, lap); })
        ->UseManualTime()
        ->Iterations(1)
        ->Repetitions(1);
  }
  benchmark::RunSpecifiedBenchmarks(collector_.get(), "all");
  benchmark::ClearRegisteredBenchmarks();
}

void Stopwatch::Forget(const std::string& name) { collector_->Forget(name); }

std::string Stopwatch::Json() const {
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
