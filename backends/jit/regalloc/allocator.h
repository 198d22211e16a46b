#pragma once

#include "backends/jit/lir/lir.h"

namespace bfbench::jit {

// The most that any target offers.
inline constexpr int kMaxRegisters = 32;

// Replaces every value with one of `register_count` registers or a stack slot, and the arguments of
// edges with transfers. Blocks keep their numbers and their instructions. A new block holds only
// the transfers of one edge.
//
// Targets accept a slot wherever they accept a register, so any count works, even none.
void AllocateRegisters(lir::Function& function, int register_count);

}  // namespace bfbench::jit
