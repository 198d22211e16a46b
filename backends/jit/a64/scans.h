#pragma once

#include "backends/jit/a64/operands.h"

namespace bfbench::jit::a64 {

void EncodeVectorScan(Operands& operands, const lir::Instruction& scan);
void EncodeSweep(Operands& operands, const lir::Instruction& instruction);

}  // namespace bfbench::jit::a64
