#include "frontend/analysis/cost.h"

#include <bit>
#include <cstdlib>

namespace bfbench {
namespace {

int Cost(const Update& update, const Node& node) {
  switch (node.kind) {
    case NodeKind::kConstant: return 0;
    case NodeKind::kQuotient: {
      const Node& divisor = update.nodes[node.b];
      const bool is_shift = divisor.kind == NodeKind::kConstant &&
                            std::has_single_bit(static_cast<uint64_t>(divisor.constant));
      return is_shift ? 2 : 8;
    }
    case NodeKind::kProduct:
    case NodeKind::kMin:
    case NodeKind::kLess:
    case NodeKind::kSelect:
    case NodeKind::kLookup: return 2;
    default: return 1;
  }
}

}  // namespace

int Cost(const Program& program, std::span<const Op> ops) {
  int cost = 0;
  for (const Op& op : ops) {
    if (op.kind != OpKind::kUpdate) {
      cost += op.kind == OpKind::kSet ? 1 : op.kind == OpKind::kMulAdd ? 3 : 2;
      continue;
    }
    const Update& update = program.updates[op.arg];
    cost += static_cast<int>(update.stores.size());
    for (const Node& node : update.nodes) cost += Cost(update, node);
  }
  return cost;
}

// A branch that goes its rarer way is taken to be mispredicted.
double CostOfIf(const LoopCounts* counts, double body_cost) {
  // In instructions: a test and a jump, and about what a current CPU loses to a pipeline flush.
  constexpr double kBranchCost = 2;
  constexpr double kMispredictionCost = 24;
  if (counts == nullptr) return kBranchCost + body_cost;
  return kBranchCost + kMispredictionCost * counts->share_surprising() +
         counts->share_entered() * body_cost;
}

bool MaySpeculate(const Program& program, std::span<const Op> ops, int32_t tested) {
  bool near = true;
  const auto check = [&](int32_t offset) { near &= std::abs(offset - tested) <= kMaxSpeculation; };
  for (const Op& op : ops) {
    ForEachRead(program, op, check);
    ForEachWrite(program, op, check);
  }
  return near;
}

}  // namespace bfbench
