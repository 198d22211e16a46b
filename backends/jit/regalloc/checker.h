#pragma once

#include "absl/status/status.h"
#include "backends/jit/lir/lir.h"

namespace bfbench::jit {

// Proves that `allocated` does what `original` does, on every input. It relies on nothing in the
// allocator but that blocks keep their numbers.
absl::Status CheckAllocation(const lir::Function& original, const lir::Function& allocated,
                             int register_count);

}  // namespace bfbench::jit
