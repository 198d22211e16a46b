#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "backends/jit/lir/lir.h"

namespace bfbench::lir {

// Such as "v2 = add [3], v1, 2". [n] is a cell, &[n] its address, vN a value, rN a register and sN
// a stack slot.
std::string Describe(const Instruction& instruction);

// The blocks that can be reached. `place_of` labels an instruction by its origin.
std::string Print(const Function& function,
                  absl::FunctionRef<std::string(int32_t origin)> place_of);
std::string Print(const Function& function);

}  // namespace bfbench::lir
