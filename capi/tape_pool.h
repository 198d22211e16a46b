// Keeps a few blank tapes between runs. Reserving a tape and faulting its first pages in takes
// several times as long as all the rest of a tiny run.
#pragma once

#include <memory>

#include "backends/runtime/tape.h"

namespace bfbench::capi {

struct PooledTape {
  Tape tape;
  uint32_t reach;
};

// As Tape::Reserve. Null if there is no memory.
std::unique_ptr<PooledTape> TakeTape(CellWidth width, uint64_t cells_each_side, uint32_t reach);

void ReturnTape(std::unique_ptr<PooledTape> tape);

}  // namespace bfbench::capi
