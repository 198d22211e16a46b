// Medians, ratios and geometric means, each with a confidence interval.
#pragma once

#include <limits>
#include <span>
#include <vector>

namespace bfbench {

inline constexpr double kConfidence = 0.95;

// A positive quantity. With too few samples to say anything, the interval is 0 to infinity.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = std::numeric_limits<double>::infinity();

  bool bounded() const { return low > 0 && high < std::numeric_limits<double>::infinity(); }

  // Half the interval's width as a share of the value: 0.02 for "within 2%".
  double RelativeMargin() const { return (high - low) / 2 / value; }
};

// The value that a `share` of `sorted` lies below, interpolated. `sorted` is not empty.
double Quantile(std::span<const double> sorted, double share);

// The interval is a pair of order statistics, which assumes nothing about the distribution. Where
// the samples are too few for that (under 6), it is Student's t on their logarithms, and no
// narrower than their range. `values` are positive, and there is at least one.
Estimate Median(std::vector<double> values);

// For independent estimates: their errors add in quadrature, on a log scale, each side apart.
Estimate Ratio(const Estimate& numerator, const Estimate& denominator);
Estimate GeometricMean(std::span<const Estimate> estimates);

// Widened so that, of `count` such intervals, the chance that any lies above its true value stays
// within 1 - kConfidence (Bonferroni). Never narrowed.
Estimate OneOfMany(const Estimate& estimate, size_t count);

}  // namespace bfbench
