// Follows the ways through a loop's body one at a time. On a single path the pointer is always
// known, even where inner loops seem to move it, and no formula holds a choice.
#pragma once

#include <span>
#include <vector>

#include "frontend/analysis/symbolic_tape.h"

namespace bfbench {

struct Condition {
  Formula tested;
  bool is_zero;
};

// Whenever all its conditions hold at the start, the body does just this.
struct Path {
  std::vector<Condition> conditions;
  SymbolicTape tape;
};

// Paths through `body`, which does no input or output, that end with the pointer where it started
// and cell[tested] not zero, so that the loop goes round again. The search is bounded and may miss
// some.
std::vector<Path> RepeatingPaths(Algebra& algebra, const Program& program, std::span<const Op> body,
                                 int32_t tested);

}  // namespace bfbench
