#include "harness/results/statistics.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>

namespace bfbench {
namespace {

Estimate MedianOfOneTo(size_t count) {
  std::vector<double> values(count);
  std::iota(values.rbegin(), values.rend(), 1);
  return Median(values);
}

TEST(Median, TakesTheRanksOfTheSignTest) {
  for (const auto [count, rank] : {std::array{6, 1}, {8, 1}, {9, 2}, {20, 6}, {100, 40}}) {
    const Estimate median = MedianOfOneTo(count);
    EXPECT_EQ(median.value, (count + 1) / 2.0);
    EXPECT_EQ(median.low, rank);
    EXPECT_EQ(median.high, count + 1 - rank);
  }
  EXPECT_NEAR(MedianOfOneTo(100'000).low, 50'000 - 1.96 * std::sqrt(100'000) / 2, 1);
}

TEST(Median, OneSampleBoundsNothing) {
  const Estimate median = Median({7});
  EXPECT_EQ(median.value, 7);
  EXPECT_FALSE(median.bounded());
  EXPECT_EQ(median.RelativeMargin(), INFINITY);
  EXPECT_FALSE(Ratio(median, {1, 1, 1}).bounded());
}

TEST(Median, IntervalHoldsTheTruthAtEverySize) {
  std::mt19937 random(1);
  std::lognormal_distribution<double> time(0, 0.1);
  for (const size_t count : {2, 3, 5, 6, 10, 50}) {
    int held = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      std::vector<double> values(count);
      for (double& value : values) value = time(random);
      const Estimate median = Median(values);
      held += static_cast<int>(median.low <= 1 && 1 <= median.high);
    }
    EXPECT_GE(held, 1870) << count;
    EXPECT_LE(held, 1980) << count;
  }
}

TEST(Ratio, AddsErrorsInQuadratureEachSideApart) {
  const Estimate ratio = Ratio({6, 6 * std::exp(-0.3), 6}, {2, 2, 2 * std::exp(0.4)});
  EXPECT_DOUBLE_EQ(ratio.value, 3);
  EXPECT_DOUBLE_EQ(ratio.low, 3 * std::exp(-0.5));
  EXPECT_DOUBLE_EQ(ratio.high, 3);
}

TEST(Median, AStricterIntervalHoldsForTwoOrThreeSamplesToo) {
  constexpr double kStrictTail = 0.002;
  std::mt19937 random(1);
  std::lognormal_distribution<double> time(0, 0.1);
  for (const size_t count : {2, 3, 6, 12}) {
    int too_high = 0;
    for (int trial = 0; trial < 5000; ++trial) {
      std::vector<double> values(count);
      for (double& value : values) value = time(random);
      too_high += static_cast<int>(Median(values, kStrictTail).low > 1);
    }
    EXPECT_LE(too_high, 18) << count;  // 10 are expected.
  }
}

TEST(Estimate, TheMarginIsTheLongerSide) {
  EXPECT_DOUBLE_EQ((Estimate{100, 99, 103}.RelativeMargin()), 0.03);
}

TEST(GeometricMean, AveragesLogarithms) {
  const std::vector<Estimate> ratios = {{2, 2, 2 * std::exp(0.3)}, {8, 8, 8 * std::exp(0.4)}};
  const Estimate mean = GeometricMean(ratios);
  EXPECT_DOUBLE_EQ(mean.value, 4);
  EXPECT_DOUBLE_EQ(mean.low, 4);
  EXPECT_DOUBLE_EQ(mean.high, 4 * std::exp(0.25));
}

}  // namespace
}  // namespace bfbench
