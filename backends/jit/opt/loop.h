// An innermost loop, as peeling and unrolling see it.
#pragma once

#include "backends/jit/lir/lir.h"

namespace bfbench::jit {

struct Loop {
  // Its blocks are those from `header` up to `end`.
  lir::BlockId header;
  lir::BlockId end;
  float odds_of_repeating;
  int peeled_trips;
  int unroll;
  // If there is one, a block to run between the peeled trips and the rest. Its last edge leads to
  // the header.
  lir::BlockId after_peeling = lir::kNoBlock;
};

// Appends a copy of the loop's blocks, which is a loop of its own with the same ways out.
Loop CopyOf(lir::Function& function, const Loop& loop);

// Makes the edges that went round the loop lead to `target`.
void RedirectBackEdges(lir::Function& function, const Loop& loop, lir::BlockId target);

void ScaleFrequencies(lir::Function& function, const Loop& loop, float factor);

}  // namespace bfbench::jit
