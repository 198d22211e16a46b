#include "harness/results/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace bfbench {
namespace {

// The largest k such that at most `tail` is the chance of fewer than k of `count` samples falling
// below the true median.
size_t OuterRank(size_t count, double tail) {
  const auto n = static_cast<double>(count);
  double log_chance = -n * std::log(2.0);  // Of exactly `rank` below. A plain product underflows.
  double sum = 0;
  for (size_t rank = 0;; ++rank) {
    sum += std::exp(log_chance);
    if (sum > tail) return rank;
    const auto k = static_cast<double>(rank);
    log_chance += std::log((n - k) / (k + 1));
  }
}

Estimate StudentInterval(double median, std::span<const double> sorted, double tail) {
  const auto n = static_cast<double>(sorted.size());
  double mean = 0;
  for (const double value : sorted) mean += std::log(value) / n;
  double variance = 0;
  for (const double value : sorted) variance += std::pow(std::log(value) - mean, 2) / (n - 1);
  const double margin =
      quantile(complement(boost::math::students_t(n - 1), tail)) * std::sqrt(variance / n);
  return {median, std::min(sorted.front(), std::exp(mean - margin)),
          std::max(sorted.back(), std::exp(mean + margin))};
}

double LogBelow(const Estimate& estimate) { return std::log(estimate.value / estimate.low); }
double LogAbove(const Estimate& estimate) { return std::log(estimate.high / estimate.value); }

Estimate FromLogMargins(double value, double below, double above) {
  return {value, value * std::exp(-below), value * std::exp(above)};
}

}  // namespace

double Quantile(std::span<const double> sorted, double share) {
  const double position = share * static_cast<double>(sorted.size() - 1);
  const double below = std::floor(position);
  return std::lerp(sorted[static_cast<size_t>(below)],
                   sorted[static_cast<size_t>(std::ceil(position))], position - below);
}

Estimate Median(std::vector<double> values, double tail) {
  std::ranges::sort(values);
  const double median = Quantile(values, 0.5);
  if (values.size() == 1 || tail == 0) return {median};
  const size_t rank = OuterRank(values.size(), tail);
  if (rank == 0) return StudentInterval(median, values, tail);
  return {median, values[rank - 1], values[values.size() - rank]};
}

Estimate PlausibleMedian(const std::vector<double>& values, double tail) {
  const Estimate median = Median(values, tail);
  const auto [least, most] = std::ranges::minmax(values);
  return {median.value, std::max(median.low, least / kWorstNoise),
          std::min(median.high, most * kWorstNoise)};
}

Estimate Ratio(const Estimate& numerator, const Estimate& denominator) {
  return FromLogMargins(numerator.value / denominator.value,
                        std::hypot(LogBelow(numerator), LogAbove(denominator)),
                        std::hypot(LogAbove(numerator), LogBelow(denominator)));
}

Estimate GeometricMean(std::span<const Estimate> estimates) {
  double log_sum = 0;
  double below = 0;
  double above = 0;
  for (const Estimate& estimate : estimates) {
    log_sum += std::log(estimate.value);
    below = std::hypot(below, LogBelow(estimate));
    above = std::hypot(above, LogAbove(estimate));
  }
  const auto n = static_cast<double>(estimates.size());
  return FromLogMargins(std::exp(log_sum / n), below / n, above / n);
}

}  // namespace bfbench
