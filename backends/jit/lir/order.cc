#include "backends/jit/lir/order.h"

#include <algorithm>
#include <numeric>

namespace bfbench::lir {

ReversePostorder::ReversePostorder(const Function& function)
    : positions_(function.blocks.size(), -1), is_header_(function.blocks.size()) {
  blocks_.reserve(function.blocks.size());
  std::vector<Incoming> path;  // Each block on it, with the next edge to follow.
  const auto visit = [&](BlockId block) {
    if (positions_[block] >= 0) return;
    positions_[block] = 0;
    path.push_back({block, 0});
  };
  for (const BlockId entry : function.entries) {
    for (visit(entry); !path.empty();) {
      const Incoming next = path.back();
      if (next.edge < std::ssize(function.blocks[next.from].edges)) {
        ++path.back().edge;
        visit(EdgeOf(function, next).target);
      } else {
        blocks_.push_back(next.from);
        path.pop_back();
      }
    }
  }
  std::ranges::reverse(blocks_);

  int32_t position = 0;
  for (const BlockId block : blocks_) positions_[block] = position++;
  for (const BlockId block : blocks_) {
    for (const Edge& edge : function.blocks[block].edges) {
      if (IsBackEdge(block, edge.target)) is_header_[edge.target] = true;
    }
  }
}

Predecessors::Predecessors(const Function& function, const ReversePostorder& order)
    : starts_(function.blocks.size() + 1) {
  for (const BlockId block : order.blocks()) {
    for (const Edge& edge : function.blocks[block].edges) ++starts_[edge.target];
  }
  // Each block's range is filled from its end, which leaves the start behind.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  edges_.resize(starts_.back());
  for (const BlockId block : order.blocks()) {
    int32_t index = 0;
    for (const Edge& edge : function.blocks[block].edges) {
      edges_[--starts_[edge.target]] = {block, index++};
    }
  }
}

}  // namespace bfbench::lir
