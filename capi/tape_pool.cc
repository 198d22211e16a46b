#include "capi/tape_pool.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "backends/system/hand_over.h"

namespace bfbench::capi {
namespace {

// Wide guards cost only addresses, and let one tape serve nearly every program.
constexpr uint32_t kLeastReach = uint32_t{1} << 20;

// The newest comes first. There is no lock, which a fork could leave held, and no destructor, which
// would race with the threads that still run at exit.
constinit std::array<std::atomic<PooledTape*>, 8> spares = {};

}  // namespace

std::unique_ptr<PooledTape> TakeTape(CellWidth width, uint64_t cells_each_side, uint32_t reach) {
  for (std::atomic<PooledTape*>& slot : spares) {
    std::unique_ptr<PooledTape> spare(HandOver<PooledTape*>(slot, nullptr));
    if (spare == nullptr) continue;
    if (spare->tape.width().bits() == width.bits() &&
        spare->tape.cells_each_side() == cells_each_side && spare->reach >= reach) {
      return spare;
    }
    spare.reset(HandOver(slot, spare.release()));
  }
  reach = std::max(reach, kLeastReach);
  absl::StatusOr<Tape> tape = Tape::Reserve(width, cells_each_side, reach);
  if (!tape.ok()) return nullptr;
  return std::make_unique<PooledTape>(PooledTape{*std::move(tape), reach});
}

// Each spare moves one slot on until there is a gap, and the oldest falls off the end.
void ReturnTape(std::unique_ptr<PooledTape> tape) {
  if (!tape->tape.ClearAll()) return;
  for (std::atomic<PooledTape*>& slot : spares) {
    if (tape != nullptr) tape.reset(HandOver(slot, tape.release()));
  }
}

}  // namespace bfbench::capi
