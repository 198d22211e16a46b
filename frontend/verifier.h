#pragma once

#include "absl/status/status.h"
#include "frontend/ir.h"

namespace bfbench {

// Checks what backends take for granted about the IR. A failure is a fault in a pass.
absl::Status Verify(const Program& program);

}  // namespace bfbench
