// Which loops may run faster from a table than as native code.
#pragma once

#include <cstdint>

#include "frontend/analysis/loop_profile.h"
#include "frontend/ir.h"

namespace bfbench::memoizer {

// The cells from one record of the array that the loop at `head` walks to the next, negative if it
// walks to the left. 0 if the loop is not one to memoise.
int32_t StrideOfCandidate(const Program& program, int32_t head, const LoopCounts& counts,
                          double warm_up);

// What one trip of native code is expected to cost, for a loop that has been cut out and optimised.
// 0 if a table cannot beat it.
int32_t CyclesPerTrip(const Program& fragment, const LoopProfile& profile,
                      const LoopCounts& counts);

}  // namespace bfbench::memoizer
