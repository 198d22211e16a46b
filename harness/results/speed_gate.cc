#include "harness/results/speed_gate.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "harness/results/document.h"
#include "harness/results/pairing.h"

namespace bfbench {
namespace {

// The chance that entrants which are no slower than allowed fail a run, however many there are.
constexpr double kFalseAlarms = 0.01;

struct Duel {
  std::string subject;  // As "new on sieve".
  const Result* entrant;
  const Result* baseline;
};

std::vector<Duel> FindDuels(std::span<const Run> runs, const std::string& baseline) {
  std::vector<Duel> duels;
  for (const Run& run : runs) {
    const std::optional<size_t> base = run.FindContender(baseline);
    if (!base) continue;
    for (const ProgramResults& program : run.programs) {
      const Result* old = program.Finished(*base);
      for (const Result& result : program.results) {
        if (old == nullptr || &result == old || result.status == SampleStatus::kUnsupported)
          continue;
        duels.push_back(
            {run.contenders[result.contender].label + " on " + program.label, &result, old});
      }
    }
  }
  return duels;
}

struct Change {
  Estimate ratio;
  const char* clock = "";
};

// Threads on several cores may use more processor time and end no later.
bool IsSerial(const Result& result) {
  constexpr double kMostOfOneCore = 1.05;
  return result.mean_cpu_share && *result.mean_cpu_share <= kMostOfOneCore;
}

// Other work on the core blurs the total time but hardly the processor time. So that decides where
// the total time leaves the question open.
Change Measure(const Duel& duel, double tail, double allowed) {
  const auto& [subject, entrant, baseline] = duel;
  if (!IsSerial(*entrant) || !IsSerial(*baseline))
    return {PlausibleTimeRatio(*entrant, *baseline, tail)};
  const Estimate total = PlausibleTimeRatio(*entrant, *baseline, tail / 2);
  const std::optional<Estimate> cpu = CpuRatio(*entrant, *baseline, tail / 2);
  if (total.low > allowed || total.high <= allowed || !cpu || cpu->low <= allowed) return {total};
  return {*cpu, " in processor time"};
}

}  // namespace

absl::StatusOr<SpeedVerdict> JudgeSpeed(std::span<const Run> runs, const std::string& baseline,
                                        double percent) {
  const std::vector<Duel> duels = FindDuels(runs, baseline);
  if (duels.empty()) {
    return absl::FailedPreconditionError("--fail-slower: " + baseline +
                                         " finished no program that another entrant ran");
  }
  const double tail = kFalseAlarms / static_cast<double>(duels.size());
  const double allowed = 1 + percent / 100;
  SpeedVerdict verdict;
  std::string undecided;
  double worst = 0;
  for (const Duel& duel : duels) {
    const auto& [subject, entrant, old] = duel;
    if (!entrant->ok()) {
      verdict.lines.push_back(absl::StrCat("FAILED: ", subject, " has no time (",
                                           std::string(Name(entrant->status)), "), and ", baseline,
                                           " has"));
      continue;
    }
    const auto [change, clock] = Measure(duel, tail, allowed);
    worst = std::max(worst, change.high);
    if (change.low > allowed) {
      verdict.lines.push_back(absl::StrCat(
          "SLOWER: ", subject, " takes ", FormatChange(change.value), clock, " against ", baseline,
          " (", FormatChange(change.low), " to ", FormatChange(change.high), ")"));
    } else if (change.high > allowed &&
               std::min(entrant->samples_ns.size(), old->samples_ns.size()) < kFewestForRanks) {
      undecided = subject;
    }
  }
  verdict.is_slower = !verdict.lines.empty();
  if (verdict.is_slower) return verdict;
  if (!undecided.empty()) {
    return absl::FailedPreconditionError(
        "--fail-slower: too few samples to judge " + undecided +
        "; raise --budget or --repetitions, or time smaller programs");
  }
  verdict.lines = {absl::StrCat("Nothing is surely slower than ", baseline, " by more than ",
                                percent, "%. At worst, the samples allow a change in time of ",
                                FormatChange(worst), ".")};
  return verdict;
}

}  // namespace bfbench
