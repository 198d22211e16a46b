// Promotion reaches a loop's header before the edges that come back to it. This looks ahead at what
// such an edge will bring.
#pragma once

#include "backends/jit/lir/order.h"
#include "backends/jit/lower/cell_cache.h"

namespace bfbench::jit {

// The cells that the code leading up to `edge` uses, as far back as there is only one way. Those
// that it sets to a constant last have that as their content, and hold it for certain. Those that
// it stores to are marked dirty.
CellCache CellsUsedBefore(const lir::Function& function, const lir::Predecessors& predecessors,
                          lir::Incoming edge);

}  // namespace bfbench::jit
