// The choices that Brainfuck leaves to an implementation.
#pragma once

#include <cstdint>

namespace bfbench {

// What `,` stores at the end of input.
enum class EofRule { kZero, kUnchanged, kMinusOne };

// Arithmetic on cells of one width, held in the low bits of a 64-bit word.
class CellWidth {
 public:
  constexpr explicit CellWidth(int bits) : bits_(bits) {}

  constexpr int bits() const { return bits_; }
  constexpr int bytes() const { return bits_ / 8; }
  constexpr uint64_t max() const { return ~uint64_t{0} >> (64 - bits_); }

  constexpr uint64_t Wrap(uint64_t value) const { return value & max(); }

  // The number nearest to zero that wraps to `value`.
  constexpr int64_t Signed(uint64_t value) const {
    return static_cast<int64_t>(value << (64 - bits_)) >> (64 - bits_);
  }

  // The number that gives 1 when multiplied by `odd`. Each Newton step doubles the correct bits.
  constexpr uint64_t Inverse(uint64_t odd) const {
    uint64_t inverse = odd;
    for (int correct_bits = 3; correct_bits < bits_; correct_bits *= 2) {
      inverse *= 2 - odd * inverse;
    }
    return Wrap(inverse);
  }

 private:
  int bits_;
};

struct Dialect {
  int cell_bits = 8;  // 8, 16, 32 or 64.
  EofRule eof = EofRule::kZero;
  bool debug_hash = false;  // Whether `#` prints the tape near the pointer.

  CellWidth width() const { return CellWidth(cell_bits); }
  bool operator==(const Dialect&) const = default;
};

}  // namespace bfbench
