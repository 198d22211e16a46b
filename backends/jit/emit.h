// Walks the blocks in their final order and has a target encode each. All that is the same on every
// CPU is here: labels, fall-throughs, the form of a switch, and the tables that follow the code.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "backends/jit/target.h"

namespace bfbench::jit {

// Told just before the code of an instruction whose origin differs from the last.
using OriginObserver = absl::FunctionRef<void(int32_t origin)>;

// Returns the offset of each of the function's entries. Errors are left in `code`.
std::vector<uint32_t> Emit(const lir::Function& function, const Target& target, Vectors vectors,
                           CodeBuffer& code, OriginObserver observer);

}  // namespace bfbench::jit
