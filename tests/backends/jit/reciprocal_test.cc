#include "backends/jit/reciprocal.h"

#include <gtest/gtest.h>

#include "tests/backends/jit/graphs.h"

namespace bfbench::jit {
namespace {

// As the comments on the methods say, in the 64 bits that a CPU has.
uint64_t Divide(uint64_t number, uint64_t divisor, CellWidth width) {
  const auto [method, multiplier, shift] = Reciprocal::Of(divisor, width);
  const auto high = static_cast<uint64_t>(__uint128_t{number} * multiplier >> 64);
  switch (method) {
    case Reciprocal::Method::kShift: return number >> shift;
    case Reciprocal::Method::kLowHalf:
      EXPECT_LT(multiplier, uint64_t{1} << 31);
      return number * multiplier >> shift;
    case Reciprocal::Method::kHighHalf: return high;
    default: return (high + ((number - high) >> 1)) >> shift;
  }
}

TEST(ReciprocalTest, DividesEveryByteByEveryByte) {
  for (uint64_t divisor = 1; divisor < 256; ++divisor) {
    for (uint64_t number = 0; number < 256; ++number) {
      ASSERT_EQ(Divide(number, divisor, CellWidth(8)), number / divisor)
          << number << '/' << divisor;
    }
  }
}

// The error grows with the number, so it shows first around the largest multiple.
TEST(ReciprocalTest, DividesWideCellsOnBothSidesOfAMultiple) {
  lir::Dice dice(1, 0);
  for (const CellWidth width : lir::kWidths) {
    for (int round = 0; round < 20'000; ++round) {
      const uint64_t divisor = std::max<uint64_t>(lir::AnyNumber(dice, width), 1);
      const uint64_t any = lir::AnyNumber(dice, width);
      const uint64_t last = width.max() / divisor * divisor;
      for (const uint64_t number : {any, any / divisor * divisor, last - 1, last, width.max()}) {
        ASSERT_EQ(Divide(number, divisor, width), number / divisor) << number << '/' << divisor;
      }
    }
  }
}

}  // namespace
}  // namespace bfbench::jit
