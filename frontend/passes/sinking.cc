// Code sinking, for the usual way to test a cell without losing it. The if parks the cell in a
// temporary so that it ends, and the next loop fetches the cell back:
//
//   if x { A; t += x; x = 0 }; x += t; t = 0   becomes   if x { A }; t += x; x = 0; x += t; t = 0
//
// The ops that drain x do nothing when x is zero, so they may as well run when the if is skipped.
// Outside it they meet the ops that undo them, and `affine` cancels the two.
#include <algorithm>

#include "frontend/analysis/cost.h"
#include "frontend/passes/passes.h"

namespace bfbench {
namespace {

// The ops at the end of `body` that empty cell[tested] into other cells.
std::span<Op> TrailingDrain(std::span<Op> body, int32_t tested) {
  if (body.empty()) return {};
  const Op& last = body.back();
  if (last.kind != OpKind::kSet || last.offset != tested || last.value != 0) return {};
  const auto before = std::find_if_not(body.rbegin() + 1, body.rend(), [&](const Op& op) {
    return op.kind == OpKind::kMulAdd && op.arg == tested;
  });
  return {before.base(), body.end()};
}

bool Refills(const Op& op, std::span<const Op> drain) {
  return op.kind == OpKind::kMulAdd && op.offset == drain.back().offset && op.arg != op.offset &&
         std::ranges::find(drain, op.arg, &Op::offset) != drain.end();
}

}  // namespace

void SinkDrains(Program& program, const PassContext& context) {
  std::vector<Op>& ops = program.ops;
  for (int32_t end = 0; end + 1 < std::ssize(ops); ++end) {
    if (ops[end].kind != OpKind::kEndIf) continue;
    Op& head = ops[ops[end].arg];
    const std::span<Op> drain = TrailingDrain({&head + 1, &ops[end]}, head.offset);
    if (drain.empty() || !Refills(ops[end + 1], drain) ||
        !MaySpeculate(program, drain, head.offset)) {
      continue;
    }
    std::rotate(drain.data(), &ops[end], &ops[end + 1]);
    head.arg -= static_cast<int32_t>(drain.size());
    context.Record(Rewrite::kDrainSunk, head.source);
  }
}

}  // namespace bfbench
