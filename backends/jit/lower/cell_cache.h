// What promotion knows of the tape at one point of the code.
#pragma once

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "backends/jit/lir/lir.h"

namespace bfbench::jit {

struct CachedCell {
  int32_t offset;
  lir::Operand content = {};  // A constant or a value; none if the tape alone has it.
  bool is_dirty = false;      // The tape does not have it yet.
  bool is_nonzero = false;
};

// Offsets are from the program's pointer. The machine's pointer follows that only where it has to,
// and is `lag` cells behind.
struct CellCache {
  absl::InlinedVector<CachedCell, 6> cells;  // The least recently used first.
  int32_t lag = 0;

  const CachedCell* Find(int32_t offset) const {
    const auto* found = std::ranges::find(cells, offset, &CachedCell::offset);
    return found == cells.end() ? nullptr : found;
  }

  // None where the cell has to be read from the tape.
  lir::Operand ContentOf(int32_t offset) const {
    const CachedCell* cell = Find(offset);
    return cell == nullptr ? lir::Operand() : cell->content;
  }

  lir::Operand OnTape(int32_t offset) const { return lir::Cell(offset + lag); }

  template <typename Predicate>
  void ForgetIf(Predicate unwanted) {
    cells.erase(std::remove_if(cells.begin(), cells.end(), unwanted), cells.end());
  }

  void Forget(int32_t offset) {
    if (const CachedCell* cell = Find(offset)) cells.erase(cell);
  }

  void Remember(const CachedCell& cell) {
    Forget(cell.offset);
    cells.push_back(cell);
  }

  void Move(int32_t distance) {
    lag += distance;
    for (CachedCell& cell : cells) cell.offset -= distance;
  }
};

}  // namespace bfbench::jit
