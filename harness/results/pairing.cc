#include "harness/results/pairing.h"

#include <algorithm>

namespace bfbench {
namespace {

using ByRound = std::map<int, double>;

std::vector<double> Divide(const ByRound& numerators, const ByRound& denominators) {
  std::vector<double> ratios;
  for (const auto& [round, time] : numerators) {
    const auto other = denominators.find(round);
    if (other != denominators.end() && time > 0 && other->second > 0)
      ratios.push_back(time / other->second);
  }
  return ratios;
}

}  // namespace

Estimate TimeRatio(const Result& numerator, const Result& denominator, double tail) {
  if (&numerator == &denominator) return {1, 1, 1};
  const std::vector<double> ratios = Divide(numerator.ns_by_round, denominator.ns_by_round);
  // Pairing with a slow entrant's three samples would waste all but three of a quick one's hundred.
  const size_t most = std::max(numerator.samples_ns.size(), denominator.samples_ns.size());
  if (ratios.size() >= std::min(most, kFewestForRanks)) return Median(ratios, tail);
  return Ratio(Median(numerator.samples_ns, tail), Median(denominator.samples_ns, tail));
}

Estimate PlausibleTimeRatio(const Result& numerator, const Result& denominator, double tail) {
  const Estimate ratio = TimeRatio(numerator, denominator, tail);
  const Estimate widest = Ratio(PlausibleMedian(numerator.samples_ns, /*tail=*/0),
                                PlausibleMedian(denominator.samples_ns, /*tail=*/0));
  return {ratio.value, std::clamp(widest.low, ratio.low, ratio.value),
          std::clamp(widest.high, ratio.value, ratio.high)};
}

std::optional<Estimate> CpuRatio(const Result& numerator, const Result& denominator, double tail) {
  const std::vector<double> ratios = Divide(numerator.cpu_ns_by_round, denominator.cpu_ns_by_round);
  return ratios.size() < kFewestForRanks ? std::nullopt : std::optional(Median(ratios, tail));
}

}  // namespace bfbench
