// Loops that move along the tape, with vectors.
#pragma once

#include "backends/jit/layout.h"
#include "backends/jit/x86/flow.h"

namespace bfbench::x86 {

void EmitScan(Cells& cells, ColdPaths& cold, const Op& scan, const ScanShape& shape,
              Vectors vectors);

// Makes the trips of the loop on cell[offset] a vector at a time, for as long as a whole vector of
// them is due. The loop itself must follow, to make the rest. Needs AVX2.
void EmitSweep(Cells& cells, int32_t offset, const Sweep& sweep);

}  // namespace bfbench::x86
