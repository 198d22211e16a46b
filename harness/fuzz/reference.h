// The fuzzer's own reading of the language. It includes nothing from the frontend or the runtime,
// so that no fault of theirs can hide by being on both sides of a comparison.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bfbench::fuzz {

struct Rules {
  int cell_bits = 8;
  std::optional<uint64_t> at_end_of_input = 0;  // What `,` stores there, if anything.
  uint64_t max_steps = 0;
  size_t max_output = SIZE_MAX;
};

enum class Fate {
  kHalts,
  kNeverHalts,  // Proven, not presumed.
  kUnknown,     // Out of steps, tape or room for output, or the brackets do not match.
};

// All that a program did, up to where its fate was settled.
struct Behaviour {
  Fate fate = Fate::kUnknown;
  std::string output;
  uint64_t bytes_read = 0;
  uint64_t reads_past_end = 0;
  int64_t pointer = 0;
  bool wrote_wide = false;  // Whether `.` met a value that is more than a byte.
  bool wrapped = false;     // False only if no cell can have passed zero or its largest value.

  // Every cell that the pointer has been on.
  int64_t leftmost = 0;
  std::vector<uint64_t> cells;

  // A run of one command is one step. So that wide cells can wrap, a short loop that only adds and
  // counts by one takes the steps of a single trip. `commands` has no such discounts.
  uint64_t steps = 0;
  double commands = 0;

  int64_t rightmost() const { return leftmost + std::ssize(cells) - 1; }
  uint64_t CellAt(int64_t index) const {
    return index < leftmost || index > rightmost() ? 0 : cells[index - leftmost];
  }
};

Behaviour Interpret(std::string_view source, std::string_view input, const Rules& rules);

}  // namespace bfbench::fuzz
