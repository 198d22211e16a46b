#include "harness/timing/schedule.h"

#include <algorithm>

#include "harness/results/statistics.h"

namespace bfbench {
namespace {

constexpr double kPreciseMargin = 0.02;
constexpr size_t kFewestForPrecision = 6;  // The fewest that bound a median with no assumptions.
constexpr size_t kMostSamples = 100;
// A pair this quick gets the fewest even after slow ones have used the budget up.
constexpr double kQuickSeconds = 0.1;

double CostSeconds(const PairHistory& pair) {
  return pair.samples_ns.empty() ? 0
                                 : pair.spent_seconds / static_cast<double>(pair.samples_ns.size());
}

bool IsSettled(const PairHistory& pair, const Schedule& schedule) {
  const size_t count = pair.samples_ns.size();
  if (pair.failed) return true;
  if (schedule.repetitions) return count >= static_cast<size_t>(*schedule.repetitions);
  return count >= kMostSamples || (count >= kFewestForPrecision &&
                                   Median(pair.samples_ns).RelativeMargin() <= kPreciseMargin);
}

// A timeout is not paid for by the others.
double SpentSeconds(std::span<const PairHistory> pairs) {
  double spent = 0;
  for (const PairHistory& pair : pairs) spent += pair.failed ? 0 : pair.spent_seconds;
  return spent;
}

}  // namespace

double DefaultBudgetSeconds(size_t programs) {
  return std::min(20.0 * static_cast<double>(programs), 70.0);
}

std::vector<size_t> NextRound(std::span<const PairHistory> pairs, const Schedule& schedule) {
  std::vector<size_t> round;
  for (size_t index = 0; index < pairs.size(); ++index) {
    if (!IsSettled(pairs[index], schedule)) round.push_back(index);
  }
  if (schedule.repetitions) return round;

  std::ranges::sort(round, {}, [&](size_t index) { return CostSeconds(pairs[index]); });
  const double left = schedule.budget_seconds - SpentSeconds(pairs);
  size_t affordable = round.size();
  while (affordable > 0 &&
         CostSeconds(pairs[round[affordable - 1]]) * static_cast<double>(affordable) > left) {
    --affordable;
  }
  const auto can_wait = [&](size_t index) {
    return pairs[index].samples_ns.size() >= kFewestForPrecision ||
           CostSeconds(pairs[index]) > kQuickSeconds;
  };
  round.erase(
      std::remove_if(round.begin() + static_cast<ptrdiff_t>(affordable), round.end(), can_wait),
      round.end());
  return round;
}

double EstimateProgress(std::span<const PairHistory> pairs, const Schedule& schedule) {
  const double enough = schedule.repetitions.value_or(kFewestForPrecision);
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
