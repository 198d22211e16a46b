// Block placement, after Pettis and Hansen: the most frequent edges become fall-throughs.
//
// Each block starts as a chain of its own. Edges are taken from the most frequent down, and join
// two chains where they lead from the end of one to the start of the other. What seldom runs is
// left over, and follows the chain that it branches from.
#include <algorithm>

#include "backends/jit/lir/order.h"
#include "backends/jit/opt/opt.h"

namespace bfbench::jit {
namespace {

// Padding runs once for each entry, so only a loop of this many trips repays it.
constexpr float kFewestTripsToAlign = 2;

struct Candidate {
  float gain;
  lir::BlockId from;
  lir::BlockId to;
};

}  // namespace

std::vector<Placement> OrderBlocks(const lir::Function& function) {
  const lir::ReversePostorder order(function);
  std::vector<Candidate> candidates;
  candidates.reserve(2 * order.blocks().size());
  std::vector<float> entries(function.blocks.size());
  // A switch with several cases, and a spend, may jump even to the block that follows.
  std::vector<int32_t> jumps(function.blocks.size());
  for (const lir::BlockId id : order.blocks()) {
    const lir::Block& block = function.blocks[id];
    const bool always_jumps =
        block.edges.size() > 2 || block.terminator().opcode == lir::Opcode::kSpend;
    for (const lir::Edge& edge : block.edges) {
      jumps[edge.target] += always_jumps ? 2 : 1;
      // Leaving back edges out keeps the chains free of cycles, and a loop's test at its end.
      if (order.IsBackEdge(id, edge.target)) continue;
      const float frequency = block.frequency * edge.odds;
      entries[edge.target] += frequency;
      // A block out of line costs a jump there as well as the jump back.
      candidates.push_back({block.edges.size() == 1 ? 2 * frequency : frequency, id, edge.target});
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::gain);

  std::vector<lir::BlockId> next(function.blocks.size(), lir::kNoBlock);
  std::vector<bool> follows(function.blocks.size());
  for (const auto& [gain, from, to] : candidates) {
    if (next[from] != lir::kNoBlock || follows[to]) continue;
    next[from] = to;
    follows[to] = true;
  }

  std::vector<Placement> placements;
  placements.reserve(order.blocks().size());
  for (const lir::BlockId first : order.blocks()) {
    if (follows[first]) continue;
    for (lir::BlockId id = first; id != lir::kNoBlock; id = next[id]) {
      const bool is_long = function.blocks[id].frequency >= kFewestTripsToAlign * entries[id];
      placements.push_back({id, order.IsHeader(id) && is_long, jumps[id] > (follows[id] ? 1 : 0)});
    }
  }
  return placements;
}

}  // namespace bfbench::jit
