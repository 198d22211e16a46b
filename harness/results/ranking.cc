#include "harness/results/ranking.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace bfbench {
namespace {

// Exactly 1 for a result and itself, however noisy it is.
Estimate TimeRatio(const Result& numerator, const Result& denominator) {
  if (&numerator == &denominator) return {1, 1, 1};
  return Ratio(numerator.total_ns, denominator.total_ns);
}

std::optional<size_t> FindBaseline(const Run& run, const std::string& name) {
  for (const auto field : {&Contender::label, &Contender::backend}) {
    const auto found = std::ranges::find(run.contenders, name, field);
    if (found != run.contenders.end()) return found - run.contenders.begin();
  }
  return std::nullopt;
}

std::set<size_t> Finishers(const Run& run) {
  std::set<size_t> finishers;
  for (const ProgramResults& program : run.programs) {
    for (const Result& result : program.results) {
      if (result.ok()) finishers.insert(result.contender);
    }
  }
  return finishers;
}

using Programs = std::vector<const ProgramResults*>;

Programs FinishedByAll(const Run& run, const std::set<size_t>& finishers) {
  Programs common;
  for (const ProgramResults& program : run.programs) {
    const auto finished = [&](size_t contender) { return program.Finished(contender) != nullptr; };
    if (std::ranges::all_of(finishers, finished)) common.push_back(&program);
  }
  return common;
}

size_t Slowest(const std::set<size_t>& finishers, const Programs& common) {
  return *std::ranges::max_element(finishers, {}, [&](size_t contender) {
    double sum = 0;
    for (const ProgramResults* program : common) {
      sum += std::log(program->Finished(contender)->total_ns.value);
    }
    return sum;
  });
}

// Absent if the contender lacks the ratio on any of the programs.
std::optional<Estimate> MeanOver(const Programs& programs, size_t contender,
                                 std::optional<Estimate> Result::*ratio, double cap = INFINITY) {
  std::vector<Estimate> ratios;
  for (const ProgramResults* program : programs) {
    const Result* result = program->Finished(contender);
    if (result == nullptr || !(result->*ratio)) return std::nullopt;
    const auto [value, low, high] = *(result->*ratio);
    ratios.push_back({std::min(value, cap), std::min(low, cap), std::min(high, cap)});
  }
  return ratios.empty() ? std::nullopt : std::optional(GeometricMean(ratios));
}

void AddSpeedups(ProgramResults& program, size_t baseline) {
  const Result* reference = program.Finished(baseline);
  if (reference == nullptr) {
    reference = &*std::ranges::max_element(
        program.results, {}, [](const Result& result) { return result.total_ns.value; });
    if (!reference->ok()) return;
  }
  program.reference = reference->contender;
  for (Result& result : program.results) {
    if (result.ok()) result.speedup = TimeRatio(*reference, result);
  }
}

void AddPassWorths(const Run& run, ProgramResults& program) {
  for (Result& result : program.results) {
    const Contender& ablated = run.contenders[result.contender];
    if (!result.ok() || ablated.pass_off.empty()) continue;
    const auto whole = std::ranges::find_if(program.results, [&](const Result& other) {
      const Contender& candidate = run.contenders[other.contender];
      return other.ok() && candidate.pass_off.empty() && candidate.backend == ablated.backend &&
             candidate.opt_level == ablated.opt_level && candidate.measured == ablated.measured;
    });
    if (whole != program.results.end()) result.pass_worth = TimeRatio(result, *whole);
  }
}

void AddLeads(const Run& run, ProgramResults& program) {
  const Result* fastest = nullptr;
  for (const Result& result : program.results) {
    if (!result.ok() || !run.contenders[result.contender].is_engine()) continue;
    if (fastest == nullptr || result.total_ns.value < fastest->total_ns.value) fastest = &result;
  }
  if (fastest == nullptr) return;
  program.fastest_engine = fastest->contender;
  for (Result& result : program.results) {
    // A time taken in process leaves out the start-up that an engine pays.
    const Contender& ours = run.contenders[result.contender];
    if (result.ok() && !ours.is_engine() && ours.measured == Measured::kWholeProcess) {
      result.lead = TimeRatio(*fastest, result);
    }
  }
}

void RankOne(Run& run) {
  const std::set<size_t> finishers = Finishers(run);
  if (finishers.empty()) return;
  const Programs common = FinishedByAll(run, finishers);
  run.common_programs = common.size();
  const size_t baseline = run.baseline ? *run.baseline : Slowest(finishers, common);
  run.baseline = baseline;

  Programs raced;
  for (ProgramResults& program : run.programs) {
    AddSpeedups(program, baseline);
    AddPassWorths(run, program);
    AddLeads(run, program);
    if (program.fastest_engine) raced.push_back(&program);
  }
  for (const size_t index : finishers) {
    Contender& contender = run.contenders[index];
    if (finishers.contains(baseline)) contender.speedup = MeanOver(common, index, &Result::speedup);
    contender.pass_worth = MeanOver(common, index, &Result::pass_worth);
    contender.race_score = MeanOver(raced, index, &Result::lead, kRaceCap);
  }
}

}  // namespace

absl::Status Rank(std::span<Run> runs, const std::string& baseline) {
  bool found = baseline.empty();
  std::set<std::string> labels;
  for (Run& run : runs) {
    run.baseline = FindBaseline(run, baseline);
    found |= run.baseline.has_value();
    for (const Contender& contender : run.contenders) labels.insert(contender.label);
    RankOne(run);
  }
  if (found) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("--baseline: the results have no backend or engine named ", baseline,
                   "; they have ", absl::StrJoin(labels, ", ")));
}

}  // namespace bfbench
