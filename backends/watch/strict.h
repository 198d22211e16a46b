// Holds a program to what every implementation offers: 30,000 cells to the right of the start, none
// of which wraps.
#pragma once

#include "backends/backend.h"

namespace bfbench {

inline constexpr int64_t kStrictCells = 30'000;

struct StrictOutcome {
  Outcome outcome;
  uint32_t source = 0;    // Of the last command that was reached.
  std::string violation;  // What that command would have done, if it is what ended the run.
  std::string cells;      // Those near the pointer at that moment.
};

// Fails as Parse does.
absl::StatusOr<StrictOutcome> RunStrictly(const Source& source, const Dialect& dialect,
                                          Streams& streams, const Limits& limits);

}  // namespace bfbench
