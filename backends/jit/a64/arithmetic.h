#pragma once

#include "backends/jit/a64/operands.h"

namespace bfbench::jit::a64 {

// For an instruction that IsArithmetic.
void EncodeArithmetic(Operands& operands, const lir::Instruction& instruction);

}  // namespace bfbench::jit::a64
