// Division by a constant as a multiplication, after Granlund and Montgomery.
#pragma once

#include <bit>
#include <cstdint>

#include "frontend/dialect.h"

namespace bfbench::jit {

// With n zero-extended to 64 bits, n / divisor is:
struct Reciprocal {
  enum class Method {
    kShift,      // n >> shift
    kLowHalf,    // (n * multiplier) >> shift, where the multiplier is below 2^31
    kHighHalf,   // the upper 64 bits of n * multiplier
    kCorrected,  // (t + ((n - t) >> 1)) >> shift, where t is those upper bits
  };

  Method method;
  uint64_t multiplier = 0;
  int shift = 0;

  // `divisor` is at least 1 and fits a cell.
  static constexpr Reciprocal Of(uint64_t divisor, CellWidth width) {
    if (std::has_single_bit(divisor)) return {Method::kShift, 0, std::countr_zero(divisor)};
    // With twice a cell's bits of precision, rounding the reciprocal up cannot change a quotient.
    if (width.bits() <= 16) {
      return {Method::kLowHalf, (uint64_t{1} << 2 * width.bits()) / divisor + 1, 2 * width.bits()};
    }
    if (width.bits() == 32) return {Method::kHighHalf, ~uint64_t{0} / divisor + 1};
    // The multiplier has 65 bits. The correction adds the top one in without overflowing.
    const int log = 64 - std::countl_zero(divisor);
    const __uint128_t excess = (__uint128_t{1} << log) - divisor;
    return {Method::kCorrected, static_cast<uint64_t>((excess << 64) / divisor) + 1, log - 1};
  }
};

}  // namespace bfbench::jit
