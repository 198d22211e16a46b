// Medians, ratios and geometric means, each with a confidence interval.
#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

namespace bfbench {

// The chance that the truth lies beyond one end of an interval, for 95% confidence.
inline constexpr double kTail = 0.025;

// The fewest samples that bound a median at that confidence with no assumptions.
inline constexpr size_t kFewestForRanks = 6;

// A positive quantity. With too few samples to say anything, the interval is 0 to infinity.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = std::numeric_limits<double>::infinity();

  bool bounded() const { return low > 0 && high < std::numeric_limits<double>::infinity(); }

  // The longer side of the interval as a share of the value: 0.02 for "within 2%".
  double RelativeMargin() const { return std::max(high - value, value - low) / value; }
};

// The value that a `share` of `sorted` lies below, interpolated. `sorted` is not empty.
double Quantile(std::span<const double> sorted, double share);

// The interval is a pair of order statistics, which assumes nothing about the distribution. Where
// the samples are too few for that, it is Student's t on their logarithms, and no narrower than
// their range. `values` are positive, and there is at least one.
Estimate Median(std::vector<double> values, double tail = kTail);

// For verdicts, where a few samples must not excuse any difference whatever: the median is also
// taken to lie within kWorstNoise of the samples' range.
inline constexpr double kWorstNoise = 1.25;
Estimate PlausibleMedian(const std::vector<double>& values, double tail = kTail);

// For independent estimates: their errors add in quadrature, on a log scale, each side apart.
Estimate Ratio(const Estimate& numerator, const Estimate& denominator);
Estimate GeometricMean(std::span<const Estimate> estimates);

}  // namespace bfbench
