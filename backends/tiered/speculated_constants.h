// Scratch cells hold the same value whenever a trip starts, but in a loop that walks an array that
// cannot be proved: each trip meets new ones. So the interpreter watches them, and native code
// checks each at the start of a trip and leaves if it differs. To the passes such a check is an
// exit like any other, after which they know the value.
#pragma once

#include <array>
#include <span>

#include "frontend/ir.h"

namespace bfbench {

class SpeculatedConstants {
 public:
  struct Cell {
    int32_t offset;
    int32_t value;
  };

  SpeculatedConstants() = default;
  // Picks the cells of a loop whose values would be worth knowing.
  SpeculatedConstants(const Program& program, const Op& head);

  // Those that have had one value at the start of every trip so far.
  std::span<const Cell> cells() const { return {cells_.data(), has_values_ ? count_ : 0U}; }

  // At the start of a trip.
  template <typename Value>
  void Observe(const Value* pointer) {
    for (int index = count_ - 1; index >= 0; --index) {
      Cell& cell = cells_[index];
      const Value seen = pointer[cell.offset];
      if (!has_values_) cell.value = static_cast<int32_t>(seen);
      if (seen != static_cast<Value>(cell.value)) cell = cells_[--count_];
    }
    has_values_ = true;
  }

 private:
  void Watch(const Op& head, int32_t offset);

  std::array<Cell, 6> cells_ = {};
  uint8_t count_ = 0;
  bool has_values_ = false;
};

}  // namespace bfbench
