#pragma once

#include "backends/jit/x86/operands.h"

namespace bfbench::jit::x86 {

void EncodeVectorScan(Operands& operands, const lir::Instruction& scan);
void EncodeSweep(Operands& operands, const lir::Instruction& instruction);

}  // namespace bfbench::jit::x86
