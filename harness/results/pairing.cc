#include "harness/results/pairing.h"

#include <algorithm>

namespace bfbench {
namespace {

// Empty unless pairing is the better estimate. A slow entrant with three samples would otherwise
// waste all but three of a quick one's hundred.
std::vector<double> PairedRatios(const Result& numerator, const Result& denominator) {
  std::vector<double> ratios;
  for (const auto& [round, time] : numerator.ns_by_round) {
    const auto other = denominator.ns_by_round.find(round);
    if (other != denominator.ns_by_round.end()) ratios.push_back(time / other->second);
  }
  const size_t most = std::max(numerator.samples_ns.size(), denominator.samples_ns.size());
  if (ratios.size() < std::min(most, kFewestForRanks)) ratios.clear();
  return ratios;
}

}  // namespace

Estimate TimeRatio(const Result& numerator, const Result& denominator, double tail) {
  if (&numerator == &denominator) return {1, 1, 1};
  const std::vector<double> ratios = PairedRatios(numerator, denominator);
  if (!ratios.empty()) return Median(ratios, tail);
  return Ratio(Median(numerator.samples_ns, tail), Median(denominator.samples_ns, tail));
}

Estimate PlausibleTimeRatio(const Result& numerator, const Result& denominator, double tail) {
  const Estimate ratio = TimeRatio(numerator, denominator, tail);
  const Estimate widest = Ratio(PlausibleMedian(numerator.samples_ns, /*tail=*/0),
                                PlausibleMedian(denominator.samples_ns, /*tail=*/0));
  return {ratio.value, std::clamp(widest.low, ratio.low, ratio.value),
          std::clamp(widest.high, ratio.value, ratio.high)};
}

}  // namespace bfbench
