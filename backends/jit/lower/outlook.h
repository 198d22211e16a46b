// What is about to happen to each cell: a backward analysis like liveness, weighted by the odds of
// the edges. Promotion asks it which cells deserve a register and which stores can wait.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "backends/jit/lir/order.h"
#include "frontend/ir.h"

namespace bfbench::jit {

struct Prospect {
  int32_t offset;
  float read;         // The odds that the cell is soon read, before it is next stored to.
  float overwritten;  // The odds that it is soon stored to, before the tape has to be current.
  bool is_dead;       // Nothing can see its value any more. Only this is a fact.

  static Prospect None(int32_t offset) { return {offset, 0, 0, false}; }

  // A wasted register costs less than a load, and a load less than a store that moves to an edge.
  bool deserves_register() const { return read >= 0.3F; }
  bool store_can_wait() const { return overwritten >= 0.7F; }
};

// Whether it makes no difference to the tape's limit if the cell is touched as the block starts.
inline bool IsNearAnchor(const lir::Block& block, int32_t offset) {
  return !block.anchor || std::abs(offset - *block.anchor) <= kMaxSpeculation;
}

// The prospects of the cells that are used soonest. Any other cell's are all zero.
class Outlook {
 public:
  std::span<const Prospect> prospects() const { return {prospects_.data(), size_}; }

  // Adds what follows along an edge. The cell `known` is a constant there, so it is not read.
  void AddSuccessor(std::span<const Prospect> successor, float odds, bool is_first,
                    std::optional<int32_t> known);

  // Makes this the outlook before `instruction`. False if that only stores to a dead cell.
  bool StepBack(const lir::Instruction& instruction);

  // At the start of a loop: no cell that is far from the anchor counts as dead.
  void KeepFarStores(const lir::Block& header);

 private:
  // More than the registers of any CPU, and few enough to be searched one by one.
  static constexpr size_t kCapacity = 24;

  Prospect& Renew(int32_t offset);

  std::array<Prospect, kCapacity> prospects_;  // The soonest last.
  size_t size_ = 0;
};

inline Prospect ProspectOf(std::span<const Prospect> prospects, int32_t offset) {
  for (const Prospect& prospect : prospects) {
    if (prospect.offset == offset) return prospect;
  }
  return Prospect::None(offset);
}

class Outlooks {
 public:
  Outlooks(const lir::Function& function, const lir::ReversePostorder& order);

  // Offsets are from the pointer at that place.
  std::span<const Prospect> AtStartOf(lir::BlockId block) const {
    return std::span(prospects_).subspan(ranges_[block].first, ranges_[block].second);
  }
  Outlook AtEndOf(lir::BlockId id) const;

 private:
  const lir::Function& function_;
  std::vector<Prospect> prospects_;
  std::vector<std::pair<uint32_t, uint32_t>> ranges_;  // Of those, for each block.
};

}  // namespace bfbench::jit
