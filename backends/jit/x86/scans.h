#pragma once

#include "backends/jit/layout.h"
#include "backends/jit/x86/flow.h"

namespace bfbench::x86 {

void EmitScan(Cells& cells, ColdPaths& cold, const Op& scan, const ScanShape& shape,
              Vectors vectors);

}  // namespace bfbench::x86
