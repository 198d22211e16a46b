// The steps that copy or arrange blocks. Each one's file opens with what it is for.
#pragma once

#include <vector>

#include "backends/jit/lir/lir.h"
#include "backends/jit/opt/loop.h"

namespace bfbench::jit {

// Leaves in `loop` what is still a loop.
void Peel(lir::Function& function, Loop& loop);

void Unroll(lir::Function& function, const Loop& loop);

void DuplicateTails(lir::Function& function);

// For allocated code.
void BypassEmptyBlocks(lir::Function& function);

struct Placement {
  lir::BlockId block;
  bool is_aligned;
  bool is_jumped_to;  // If not, it is an entry, or only the block before it falls into it.
};

// The blocks that can be reached, in the order that their code is to have.
std::vector<Placement> OrderBlocks(const lir::Function& function);

}  // namespace bfbench::jit
