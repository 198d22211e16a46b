#include "frontend/passes/walks.h"

namespace bfbench {

int32_t StrideOfWalk(const Program& program, int32_t index) {
  // Each loop is checked op by op, so this bound keeps a pass linear on deep nests.
  constexpr int32_t kMaxOps = 256;
  const Op& head = program.ops[index];
  if (head.kind == OpKind::kScan) return head.value == 0 ? head.arg : 0;
  if (head.kind != OpKind::kLoop || head.arg - index > kMaxOps) return 0;
  const Op& last = program.ops[head.arg - 1];
  if (last.kind != OpKind::kMove || last.arg == 0) return 0;

  for (const Op& op : std::span(&head + 1, &last)) {
    bool intact = !op.moves();
    ForEachWrite(program, op,
                 [&](int32_t offset) { intact &= !IsOnTheWay(offset, head.offset, -last.arg); });
    if (!intact) return 0;
  }
  return last.arg;
}

}  // namespace bfbench
