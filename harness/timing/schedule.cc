#include "harness/timing/schedule.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "harness/results/statistics.h"

namespace bfbench {
namespace {

constexpr double kPreciseMargin = 0.02;
// Stopping at the first narrow interval would favour lucky ones, of which only 93% hold the truth.
// So precision is judged at these counts alone, where the ranks give more than 95% to spare.
constexpr std::array<size_t, 5> kCheckpoints = {kFewestForRanks, 11, 24, 48, 100};
constexpr size_t kMostSamplesOfAll = 400;
// A pair this quick gets the fewest even after slow ones have used the budget up.
constexpr double kQuickSeconds = 0.1;

double CostSeconds(const PairHistory& pair) {
  return pair.samples_ns.empty() ? 0
                                 : pair.spent_seconds / static_cast<double>(pair.samples_ns.size());
}

bool IsPrecise(const PairHistory& pair) {
  return std::ranges::count(kCheckpoints, pair.samples_ns.size()) != 0 &&
         Median(pair.samples_ns).RelativeMargin() <= kPreciseMargin;
}

// A timeout is not paid for by the others.
double SpentSeconds(std::span<const PairHistory> pairs) {
  double spent = 0;
  for (const PairHistory& pair : pairs) spent += pair.failed ? 0 : pair.spent_seconds;
  return spent;
}

// Drops the costliest pairs until each of the rest costs at most an equal share of the time left.
std::vector<size_t> Affordable(std::vector<size_t> round, std::span<const PairHistory> pairs,
                               double seconds_left) {
  std::ranges::sort(round, {}, [&](size_t index) { return CostSeconds(pairs[index]); });
  auto end = round.end();
  while (end != round.begin() &&
         CostSeconds(pairs[end[-1]]) * static_cast<double>(end - round.begin()) > seconds_left) {
    --end;
  }
  const auto can_wait = [&](size_t index) {
    const PairHistory& pair = pairs[index];
    return pair.samples_ns.size() >= kFewestForRanks || CostSeconds(pair) > kQuickSeconds;
  };
  round.erase(std::remove_if(end, round.end(), can_wait), round.end());
  return round;
}

}  // namespace

double DefaultBudgetSeconds(size_t programs) {
  return std::min(20.0 * static_cast<double>(programs), 70.0);
}

std::vector<size_t> NextRound(std::span<const PairHistory> pairs, const Schedule& schedule) {
  const size_t most_samples = schedule.repetitions.value_or(
      schedule.stops_when_precise ? kCheckpoints.back() : kMostSamplesOfAll);
  std::vector<size_t> open;
  for (size_t index = 0; index < pairs.size(); ++index) {
    if (!pairs[index].failed && pairs[index].samples_ns.size() < most_samples)
      open.push_back(index);
  }
  if (schedule.repetitions) return open;

  const double seconds_left = schedule.budget_seconds - SpentSeconds(pairs);
  if (!schedule.stops_when_precise) return Affordable(open, pairs, seconds_left);
  std::vector<size_t> imprecise = open;
  std::erase_if(imprecise, [&](size_t index) { return IsPrecise(pairs[index]); });
  std::set<size_t> unfinished_programs;
  for (const size_t index : Affordable(imprecise, pairs, seconds_left)) {
    unfinished_programs.insert(pairs[index].program);
  }
  std::erase_if(open,
                [&](size_t index) { return !unfinished_programs.contains(pairs[index].program); });
  return Affordable(open, pairs, seconds_left);
}

void Arrange(std::vector<size_t>& round, std::span<const PairHistory> pairs, std::mt19937& random) {
  std::ranges::shuffle(round, random);
  std::map<size_t, size_t> turn_of_program;
  for (const size_t index : round) {
    turn_of_program.try_emplace(pairs[index].program, turn_of_program.size());
  }
  std::ranges::stable_sort(round, {},
                           [&](size_t index) { return turn_of_program[pairs[index].program]; });
}

double EstimateProgress(std::span<const PairHistory> pairs, const Schedule& schedule) {
  const double enough = schedule.repetitions.value_or(kFewestForRanks);
  double begun = 0;
  double sampled = 0;
  for (const PairHistory& pair : pairs) {
    const auto count = static_cast<double>(pair.samples_ns.size());
    begun += pair.failed || count > 0 ? 1 : 0;
    sampled += pair.failed ? 1 : std::min(count / enough, 1.0);
  }
  const auto total = static_cast<double>(pairs.size());
  if (schedule.repetitions || schedule.budget_seconds == 0) return sampled / total;
  return std::min(begun / total,
                  std::max(SpentSeconds(pairs) / schedule.budget_seconds, sampled / total / 2));
}

}  // namespace bfbench
