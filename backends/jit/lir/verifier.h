#pragma once

#include "absl/status/status.h"
#include "backends/jit/lir/lir.h"

namespace bfbench::lir {

// Checks the rules of lir.h in every block that can be reached, before register allocation. The
// error names the first block that breaks one.
absl::Status Verify(const Function& function);

}  // namespace bfbench::lir
