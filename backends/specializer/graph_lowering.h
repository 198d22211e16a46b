#pragma once

#include "backends/specializer/graph.h"

namespace bfbench::specializer {

// The traces marked as compiled, as a function whose pointer is the tape's origin. Any other
// outcome takes an exit that has its version's number. Sets the entry of each version that gets
// one. The code spends as much fuel as general code would have run instructions.
lir::Function LowerGraph(Graph& graph, CellWidth width);

}  // namespace bfbench::specializer
