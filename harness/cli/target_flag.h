// --target, for the commands that show machine code and do not run it.
#pragma once

#include <optional>

#include "backends/backend.h"
#include "harness/cli/flags.h"

namespace bfbench {

void DeclareTargetFlag(Flags& flags, Cpu& cpu);

// Those that were asked for, or else the widest that the CPU is known to or may have.
absl::StatusOr<Vectors> VectorsFor(Cpu cpu, std::optional<Vectors> asked);

}  // namespace bfbench
