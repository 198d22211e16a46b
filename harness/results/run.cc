#include "harness/results/run.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "backends/registry.h"
#include "harness/corpus/names.h"

namespace bfbench {
namespace {

using Samples = std::vector<const Sample*>;

// Splits `samples` into those that share a key, in the order of the keys.
template <typename KeyOf>
auto GroupBy(const Samples& samples, KeyOf key_of) {
  std::map<decltype(key_of(*samples[0])), Samples> groups;
  for (const Sample* sample : samples) groups[key_of(*sample)].push_back(sample);
  return groups;
}

auto ContenderKey(const Sample& sample) {
  const auto rung = std::ranges::find(Backends(), sample.backend, &Backend::name);
  // The steps of a cumulative ablation go in the order of the passes, and so of what is still off.
  const auto step = sample.pass_on.empty() ? 0 : -1 - std::ssize(sample.pass_off);
  return std::tuple(!sample.opt_level, rung - Backends().begin(), std::string_view{sample.backend},
                    sample.opt_level, step, std::string_view{sample.pass_off}, sample.measured);
}

auto ProgramKey(const Sample& sample) {
  return std::tie(sample.program, sample.cell_bits, sample.eof, sample.size, sample.program_hash);
}

std::vector<double> Values(const Samples& samples, std::optional<uint64_t> Sample::*column) {
  std::vector<double> values;
  for (const Sample* sample : samples) {
    if (const auto& value = sample->*column) values.push_back(static_cast<double>(*value));
  }
  std::ranges::sort(values);
  return values;
}

void AddRoundsAndCpuShare(const Samples& samples, Result& result) {
  double cpu_ns = 0;
  double total_ns = 0;
  for (const Sample* sample : samples) {
    const auto time = static_cast<double>(*sample->total_ns);
    if (sample->round) result.ns_by_round[*sample->round] = time;
    if (!sample->cpu_ns) continue;
    if (sample->round)
      result.cpu_ns_by_round[*sample->round] = static_cast<double>(*sample->cpu_ns);
    cpu_ns += static_cast<double>(*sample->cpu_ns);
    total_ns += time;
  }
  if (total_ns > 0) result.mean_cpu_share = cpu_ns / total_ns;
}

Result Summarise(size_t contender, const Samples& samples) {
  Result result{contender};
  for (const Sample* sample : samples) {
    // The statuses are listed with the gravest failure first.
    if (sample->status != SampleStatus::kOk && (result.ok() || sample->status < result.status)) {
      result.status = sample->status;
      result.detail = sample->detail;
    }
  }
  if (!result.ok()) return result;

  const auto median = [&](std::optional<uint64_t> Sample::*column) -> std::optional<double> {
    const std::vector<double> values = Values(samples, column);
    return values.empty() ? std::nullopt : std::optional(Quantile(values, 0.5));
  };
  result.samples_ns = Values(samples, &Sample::total_ns);
  result.total_ns = Median(result.samples_ns);
  AddRoundsAndCpuShare(samples, result);
  result.cpu_ns = median(&Sample::cpu_ns);
  result.ops = median(&Sample::ops);
  result.prepare_ns = median(&Sample::prepare_ns);
  result.run_ns = median(&Sample::run_ns);
  result.peak_memory_bytes = median(&Sample::peak_memory_bytes);
  result.instructions = median(&Sample::instructions);
  result.cycles = median(&Sample::cycles);
  result.branch_misses = median(&Sample::branch_misses);
  if (const std::optional<double> commands = median(&Sample::commands)) {
    result.commands_per_second = *commands / result.total_ns.value * 1e9;
  }
  return result;
}

// Adds `suffix` to the labels of those items that share a label but not a suffix.
template <typename Item, typename Suffix>
void TellApart(std::vector<Item>& items, Suffix suffix) {
  struct Seen {
    std::string first_suffix;
    bool differs = false;
  };
  std::map<std::string, Seen> seen;
  for (const Item& item : items) {
    Seen& namesakes = seen.try_emplace(item.label, Seen{suffix(item)}).first->second;
    namesakes.differs |= namesakes.first_suffix != suffix(item);
  }
  for (Item& item : items) {
    if (seen[item.label].differs) item.label += suffix(item);
  }
}

void Label(std::vector<Contender>& contenders) {
  for (Contender& contender : contenders) contender.label = contender.backend;
  TellApart(contenders, [](const Contender& c) {
    return c.opt_level ? absl::StrCat(" O", *c.opt_level) : " (engine)";
  });
  for (Contender& contender : contenders) {
    if (!contender.pass_on.empty()) {
      contender.label +=
          contender.pass_on == "none" ? " with no pass" : " up to " + contender.pass_on;
    } else if (!contender.pass_off.empty()) {
      contender.label += " without " + contender.pass_off;
    }
  }
  TellApart(contenders, [](const Contender& c) { return " " + std::string(Name(c.measured)); });
}

void Label(std::vector<ProgramResults>& programs) {
  using P = ProgramResults;
  for (P& program : programs) program.label = program.name;
  TellApart(programs, [](const P& p) { return absl::StrCat(" ", p.cell_bits, "-bit"); });
  TellApart(programs, [](const P& p) { return " eof=" + Name(p.eof); });
  TellApart(programs, [](const P& p) { return " " + p.size; });
  TellApart(programs, [](const P& p) { return " " + p.hash; });
}

Run MakeRun(const std::string& file, const Samples& samples) {
  Run run{file, samples[0]->run};
  std::map<decltype(ContenderKey(*samples[0])), size_t> index_of;
  for (const auto& [key, group] : GroupBy(samples, ContenderKey)) {
    const Sample& first = *group[0];
    index_of[key] = run.contenders.size();
    run.contenders.push_back({first.backend, first.opt_level, first.pass_off, first.pass_on,
                              first.measured, first.command, first.dialect, first.startup_ns});
  }
  for (const auto& [unused, of_program] : GroupBy(samples, ProgramKey)) {
    const Sample& first = *of_program[0];
    run.programs.push_back({first.program, first.cell_bits, first.eof, first.program_hash,
                            first.size, first.expectation});
    for (const auto& [key, group] : GroupBy(of_program, ContenderKey)) {
      run.programs.back().results.push_back(Summarise(index_of[key], group));
    }
  }
  Label(run.contenders);
  Label(run.programs);
  return run;
}

}  // namespace

const Result* ProgramResults::Find(size_t contender) const {
  const auto found = std::ranges::lower_bound(results, contender, {}, &Result::contender);
  return found != results.end() && found->contender == contender ? &*found : nullptr;
}

const Result* ProgramResults::Finished(size_t contender) const {
  const Result* result = Find(contender);
  return result != nullptr && result->ok() ? result : nullptr;
}

bool ProgramResults::is_unconfirmed() const {
  return expectation == "none" && std::ranges::any_of(results, &Result::ok);
}

std::optional<size_t> Run::FindContender(const std::string& name) const {
  for (const auto field : {&Contender::label, &Contender::backend}) {
    const auto found = std::ranges::find(contenders, name, field);
    if (found != contenders.end()) return found - contenders.begin();
  }
  return std::nullopt;
}

absl::Status NoSuchName(const std::string& flag, const std::string& name,
                        const std::set<std::string>& known) {
  const std::vector<std::string_view> names(known.begin(), known.end());
  return absl::InvalidArgumentError(
      absl::StrCat(flag, ": ", Choose(names, name).status().message()));
}

std::vector<Run> GroupIntoRuns(const std::string& file, std::span<const Sample> samples) {
  Samples all;
  for (const Sample& sample : samples) all.push_back(&sample);
  const auto identity = [](const Sample& sample) {
    return std::tie(sample.run.id, sample.run.machine, sample.run.compiler, sample.run.build);
  };
  std::vector<Run> runs;
  for (const auto& [unused, group] : GroupBy(all, identity)) runs.push_back(MakeRun(file, group));
  return runs;
}

}  // namespace bfbench
