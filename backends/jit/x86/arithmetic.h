#pragma once

#include "backends/jit/x86/operands.h"

namespace bfbench::jit::x86 {

// For an instruction that IsArithmetic.
void EncodeArithmetic(Operands& operands, const lir::Instruction& instruction);

}  // namespace bfbench::jit::x86
