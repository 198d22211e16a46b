// Tail duplication: where ways through a loop's body meet, each likely one gets a copy of the block
// instead, and so of all the rest of the trip.
//
// Promotion then keeps what each way has learnt of the cells and the pointer, which often decides
// later tests. The loop's header is not copied, so all ways meet again there.
#include <algorithm>

#include "backends/jit/lir/order.h"
#include "backends/jit/opt/opt.h"

namespace bfbench::jit {
namespace {

// Of the runs of a block, for each of its instructions. So its copies have 250 at most.
constexpr float kLeastShare = 0.004F;

}  // namespace

void DuplicateTails(lir::Function& function) {
  if (std::ranges::none_of(function.blocks, &lir::Block::duplicates_tails)) return;
  const lir::ReversePostorder order(function);
  std::vector<absl::InlinedVector<lir::Incoming, 2>> ways_into(function.blocks.size());
  const auto announce = [&](lir::BlockId from) {
    int32_t index = 0;
    for (const lir::Edge& edge : function.blocks[from].edges) {
      ways_into[edge.target].push_back({from, index++});
    }
  };

  for (const lir::BlockId id : order.blocks()) {
    auto ways = std::move(ways_into[id]);
    if (function.blocks[id].duplicates_tails && !order.IsHeader(id) && !ways.empty()) {
      const auto frequency_of = [&](lir::Incoming way) { return FrequencyOf(function, way); };
      // The original serves the least likely way, and all that get no copy.
      std::iter_swap(ways.begin(), std::ranges::min_element(ways, {}, frequency_of));
      const auto size = static_cast<float>(function.blocks[id].code.size());
      float total = 0;
      for (const lir::Incoming way : ways) total += frequency_of(way);
      function.blocks[id].frequency = total;
      for (const lir::Incoming way : std::span(ways).subspan(1)) {
        const float frequency = frequency_of(way);
        if (frequency <= kLeastShare * size * total) continue;
        const lir::BlockId copy = function.Add(function.blocks[id]);
        function.blocks[copy].frequency = frequency;
        function.blocks[id].frequency = std::max(function.blocks[id].frequency - frequency, 0.0F);
        function.blocks[way.from].edges[way.edge].target = copy;
        announce(copy);
      }
    }
    announce(id);
  }
}

}  // namespace bfbench::jit
