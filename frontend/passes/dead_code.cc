// Removes arithmetic whose every result is overwritten before anything reads it, and then ifs that
// hold nothing. An empty loop stays, as it may never end.
//
// The walk goes backwards, keeping the cells that are about to be overwritten. At a bracket or a
// move any cell may be needed, and at the end all are, since the final tape is part of the result.
// `,` needs its cell too: at the end of input it may leave it unchanged.
#include <algorithm>

#include "frontend/passes/passes.h"

namespace bfbench {

void RemoveDeadCode(Program& program, const PassContext& context) {
  // Each op searches the list, so its length is bounded to keep the pass linear.
  constexpr size_t kMaxTracked = 32;
  std::vector<Op>& ops = program.ops;
  std::vector<int32_t> doomed;
  const auto is_doomed = [&](int32_t offset) { return std::ranges::count(doomed, offset) > 0; };
  const auto need = [&](int32_t offset) { std::erase(doomed, offset); };

  auto kept = ops.end();
  for (auto next = ops.rbegin(); next != ops.rend(); ++next) {
    const Op op = *next;
    if (op.is_arithmetic()) {
      bool is_dead = true;
      ForEachWrite(program, op, [&](int32_t offset) {
        if (is_doomed(offset)) return;
        is_dead = false;
        if (doomed.size() == kMaxTracked) doomed.erase(doomed.begin());
        doomed.push_back(offset);
      });
      if (is_dead) {
        context.Record(Rewrite::kDeadStore, op.source);
        continue;
      }
      ForEachRead(program, op, need);
    } else if (op.kind == OpKind::kRead || op.kind == OpKind::kWrite) {
      need(op.offset);
    } else if (op.kind == OpKind::kIf && kept->kind == OpKind::kEndIf) {
      ++kept;
      continue;
    } else {
      doomed.clear();
    }
    *--kept = op;
  }
  ops.erase(ops.begin(), kept);
  LinkBrackets(ops);
}

}  // namespace bfbench
