#include "harness/results/ranking.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "absl/strings/str_split.h"
#include "harness/results/pairing.h"

namespace bfbench {
namespace {

// The ranking keeps at least this share of the programs that the ablest contender finished. It
// trades how many contenders get a place against how many programs the places rest on.
constexpr double kLeastShareKept = 0.75;

using Programs = std::vector<const ProgramResults*>;

Programs FinishedBy(size_t contender, Programs programs) {
  std::erase_if(programs, [&](const auto* program) { return !program->Finished(contender); });
  return programs;
}

// `measure` takes a program, and gives an optional Estimate. Absent if any of those is.
template <typename Measure>
std::optional<Estimate> MeanOver(const Programs& programs, Measure measure) {
  std::vector<Estimate> estimates;
  for (const ProgramResults* program : programs) {
    const std::optional<Estimate> estimate = measure(*program);
    if (!estimate) return std::nullopt;
    estimates.push_back(*estimate);
  }
  return estimates.empty() ? std::nullopt : std::optional(GeometricMean(estimates));
}

std::optional<Estimate> MeanOf(std::optional<Estimate> Result::*ratio, size_t contender,
                               const Programs& programs, double cap = INFINITY) {
  return MeanOver(programs, [&](const ProgramResults& program) -> std::optional<Estimate> {
    const Result* result = program.Finished(contender);
    if (result == nullptr || !(result->*ratio)) return std::nullopt;
    const auto [value, low, high] = *(result->*ratio);
    return Estimate{std::min(value, cap), std::min(low, cap), std::min(high, cap)};
  });
}

// Both contenders finished all the programs.
std::optional<Estimate> MeanRatio(size_t numerator, size_t denominator, const Programs& programs,
                                  decltype(&TimeRatio) ratio = TimeRatio) {
  return MeanOver(programs, [&](const ProgramResults& program) {
    return ratio(*program.Finished(numerator), *program.Finished(denominator), kTail);
  });
}

// The contenders that get a place, and the programs that all of them finished.
struct Field {
  std::vector<size_t> contenders;
  Programs programs;
};

Field ChooseField(const Run& run) {
  Field field;
  for (const ProgramResults& program : run.programs) field.programs.push_back(&program);
  std::vector<size_t> ablest_first(run.contenders.size());
  std::iota(ablest_first.begin(), ablest_first.end(), 0);
  std::ranges::stable_sort(ablest_first, std::greater(),
                           [&](size_t index) { return run.contenders[index].finished; });
  const auto most = static_cast<double>(run.contenders[ablest_first[0]].finished);
  for (const size_t contender : ablest_first) {
    Programs kept = FinishedBy(contender, field.programs);
    if (kept.empty() || static_cast<double>(kept.size()) < kLeastShareKept * most) continue;
    field.contenders.push_back(contender);
    field.programs = std::move(kept);
  }
  return field;
}

void AddMeanTimes(Run& run, const Field& field) {
  for (const size_t index : field.contenders) {
    run.contenders[index].mean_ns = MeanOver(field.programs, [&](const ProgramResults& program) {
      return program.Finished(index)->total_ns;
    });
  }
}

size_t Slowest(const Run& run, const std::vector<size_t>& placed) {
  return std::ranges::max(placed, {},
                          [&](size_t index) { return run.contenders[index].mean_ns->value; });
}

// The contender with one pass more, or less, that shows what that pass is worth.
bool IsCounterpart(const Contender& contender, const Contender& other) {
  if (other.backend != contender.backend || other.opt_level != contender.opt_level ||
      other.measured != contender.measured) {
    return false;
  }
  if (contender.pass_on.empty()) {
    return !contender.pass_off.empty() && other.pass_off.empty() && other.pass_on.empty();
  }
  const auto off = [](const Contender& step) {
    return std::set<std::string>(absl::StrSplit(step.pass_off, ',', absl::SkipEmpty()));
  };
  std::set<std::string> off_before = off(contender);
  off_before.insert(contender.pass_on);
  return !other.pass_on.empty() && off(other) == off_before;
}

void AddPassWorths(const Run& run, ProgramResults& program) {
  for (Result& result : program.results) {
    const Contender& contender = run.contenders[result.contender];
    const auto other = std::ranges::find_if(program.results, [&](const Result& candidate) {
      return IsCounterpart(contender, run.contenders[candidate.contender]);
    });
    if (!result.ok() || other == program.results.end() || !other->ok()) continue;
    result.pass_worth =
        contender.pass_on.empty() ? TimeRatio(result, *other) : TimeRatio(*other, result);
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

void AddSpeedups(ProgramResults& program, size_t baseline) {
  const Result* reference = program.Finished(baseline);
  if (reference == nullptr) return;
  for (Result& result : program.results) {
    if (result.ok()) result.speedup = TimeRatio(*reference, result);
  }
}

// A contender shares the place of the first in its group unless it is surely slower than that one.
void AddPlaces(Run& run, const Field& field) {
  run.standings.resize(run.contenders.size());
  std::iota(run.standings.begin(), run.standings.end(), 0);
  std::ranges::stable_sort(run.standings, std::greater(), [&](size_t index) {
    const Contender& contender = run.contenders[index];
    return std::pair(contender.mean_programs, contender.speedup.value_or(Estimate()).value);
  });
  size_t first = 0;
  for (size_t row = 0; row < run.standings.size(); ++row) {
    Contender& contender = run.contenders[run.standings[row]];
    if (!contender.mean_ns) break;
    const std::optional<Estimate> behind =
        MeanRatio(run.standings[row], run.standings[first], field.programs, PlausibleTimeRatio);
    if (row == 1) run.winning_margin = behind;
    if (behind->low > 1) first = row;
    contender.place = first + 1;
    if (first != row) contender.is_tied = run.contenders[run.standings[first]].is_tied = true;
  }
}

// Splits each speed-up into the part from running fewer ops and the part from cheaper ones.
void AddOpRatios(Run& run, const Field& field) {
  const auto has_ops = [](const ProgramResults* program, size_t contender) {
    return program->Finished(contender)->ops.value_or(0) > 0;
  };
  std::vector<size_t> counted = field.contenders;
  std::erase_if(counted, [&](size_t contender) {
    return std::ranges::none_of(field.programs,
                                [&](const auto* program) { return has_ops(program, contender); });
  });
  Programs programs = field.programs;
  std::erase_if(programs, [&](const auto* program) {
    return !std::ranges::all_of(counted, [&](size_t index) { return has_ops(program, index); });
  });
  if (counted.size() < 2 || programs.empty()) return;

  const size_t baseline = std::ranges::count(counted, run.mean_baseline) != 0
                              ? *run.mean_baseline
                              : Slowest(run, counted);
  run.op_baseline = baseline;
  run.op_programs = programs.size();
  for (const size_t index : counted) {
    const double fewer =
        MeanOver(programs, [&](const ProgramResults& program) {
          return Estimate{*program.Finished(baseline)->ops / *program.Finished(index)->ops};
        })->value;
    run.contenders[index].gain = {fewer, MeanRatio(baseline, index, programs)->value / fewer};
  }
}

void RankOne(Run& run) {
  for (const ProgramResults& program : run.programs) {
    for (const Result& result : program.results) {
      run.contenders[result.contender].finished += result.ok() ? 1 : 0;
    }
  }
  const Field field = ChooseField(run);
  if (field.contenders.empty()) return;
  run.common_programs = field.programs.size();
  AddMeanTimes(run, field);
  const size_t slowest = Slowest(run, field.contenders);
  const size_t baseline = run.baseline.value_or(slowest);
  run.baseline = baseline;
  run.mean_baseline = run.contenders[baseline].mean_ns ? baseline : slowest;

  Programs raced;
  for (ProgramResults& program : run.programs) {
    AddSpeedups(program, baseline);
    AddPassWorths(run, program);
    AddLeads(run, program);
    if (program.fastest_engine) raced.push_back(&program);
  }
  for (size_t index = 0; index < run.contenders.size(); ++index) {
    Contender& contender = run.contenders[index];
    const Programs finished = FinishedBy(index, field.programs);
    contender.mean_programs = finished.size();
    contender.speedup = MeanRatio(*run.mean_baseline, index, finished);
    contender.pass_worth = MeanOf(&Result::pass_worth, index, finished);
    contender.race_score = MeanOf(&Result::lead, index, raced, kRaceCap);
  }
  AddPlaces(run, field);
  AddOpRatios(run, field);
}

}  // namespace

absl::Status Rank(std::span<Run> runs, const std::string& baseline) {
  bool found = baseline.empty();
  std::set<std::string> labels;
  for (Run& run : runs) {
    run.baseline = run.FindContender(baseline);
    found |= run.baseline.has_value();
    for (const Contender& contender : run.contenders) labels.insert(contender.label);
    RankOne(run);
  }
  return found ? absl::OkStatus() : NoSuchName("--baseline", baseline, labels);
}

}  // namespace bfbench
