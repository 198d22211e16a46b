#pragma once

#include <span>
#include <vector>

#include "backends/jit/lir/lir.h"

namespace bfbench::jit {

// Transfers that, one after another, give each target what its source held at the start. The
// targets are distinct.
std::vector<lir::Instruction> SequenceMoves(std::span<const lir::Operand> targets,
                                            std::span<const lir::Operand> sources);

}  // namespace bfbench::jit
