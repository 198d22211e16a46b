// Follows the ways through a piece of code one at a time. On a single path the pointer is always
// known, even where inner loops seem to move it, and no formula holds a choice.
#pragma once

#include <span>
#include <vector>

#include "frontend/analysis/loop_profile.h"
#include "frontend/analysis/loop_tree.h"
#include "frontend/analysis/symbolic_tape.h"

namespace bfbench {

struct Condition {
  Formula tested;
  bool is_zero;

  bool operator==(const Condition&) const = default;
};

// `value` where all the guards hold, and 0 elsewhere.
Formula Guarded(Algebra& algebra, std::span<const Condition> guards, Formula value);

// Whenever all its conditions hold at the start, the code does just this.
struct Path {
  std::vector<Condition> conditions;
  SymbolicTape tape;
  int32_t shift = 0;
};

// Whether something within the body moves the pointer by an amount that the values decide.
inline bool Steers(std::span<const Op> body) { return CodeSummary::Of(body).steers(); }

// Whether a scan or a moving loop among `ops` has been seen to average more than that many steps.
bool WalksFurther(std::span<const Op> ops, const LoopProfile* profile, int steps);

// Both searches are bounded, and may miss some paths. They go depth first, so paths that begin with
// the same conditions are neighbours. The code does no I/O, and a scan is followed for at most
// `max_scan_steps`.

// The paths through `ops` from `start`.
std::vector<Path> AllPaths(Algebra& algebra, const Program& program, std::span<const Op> ops,
                           const SymbolicTape& start, int max_scan_steps);

// The paths through a loop's body that end with the pointer where it started and cell[tested] not
// zero, so that the loop goes round again. The first condition of each is that it was entered.
std::vector<Path> RepeatingPaths(Algebra& algebra, const Program& program, std::span<const Op> body,
                                 int32_t tested, int max_scan_steps);

}  // namespace bfbench
