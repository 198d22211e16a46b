#pragma once

#include <span>
#include <vector>

#include "backends/jit/lir/lir.h"

namespace bfbench::lir {

// The blocks that can be reached, each before its successors except along the edges that close a
// cycle. Those are the back edges, and their targets the loop headers.
class ReversePostorder {
 public:
  explicit ReversePostorder(const Function& function);

  const std::vector<BlockId>& blocks() const { return blocks_; }
  int32_t PositionOf(BlockId block) const { return positions_[block]; }
  bool IsBackEdge(BlockId from, BlockId to) const { return positions_[to] <= positions_[from]; }
  bool IsHeader(BlockId block) const { return is_header_[block]; }

 private:
  std::vector<BlockId> blocks_;
  std::vector<int32_t> positions_;
  std::vector<bool> is_header_;
};

// An edge, as its target sees it.
struct Incoming {
  BlockId from;
  int32_t edge;
};

class Predecessors {
 public:
  Predecessors(const Function& function, const ReversePostorder& order);

  std::span<const Incoming> Of(BlockId block) const {
    return {edges_.begin() + starts_[block], edges_.begin() + starts_[block + 1]};
  }

 private:
  std::vector<int32_t> starts_;
  std::vector<Incoming> edges_;
};

inline const Edge& EdgeOf(const Function& function, Incoming incoming) {
  return function.blocks[incoming.from].edges[incoming.edge];
}

inline float FrequencyOf(const Function& function, Incoming incoming) {
  return function.blocks[incoming.from].frequency * EdgeOf(function, incoming).odds;
}

}  // namespace bfbench::lir
