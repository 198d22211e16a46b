#pragma once

#include <vector>

#include "backends/jit/lir/lir.h"
#include "frontend/ir.h"

namespace bfbench::jit {

// Appends the instructions for an arithmetic op to `block`, and its tables to `tables`.
void LowerArithmetic(const Program& program, const Op& op, lir::Block& block,
                     std::vector<ByteTable>& tables);

}  // namespace bfbench::jit
