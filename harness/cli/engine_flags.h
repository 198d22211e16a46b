#pragma once

#include <vector>

#include "harness/cli/flags.h"
#include "harness/engines/engine_spec.h"

namespace bfbench {

// --engine and --engines, which both add to `engines`.
void DeclareEngineFlags(Flags& flags, std::vector<EngineSpec>& engines);

}  // namespace bfbench
