#include "frontend/analysis/loop_tree.h"

#include <algorithm>
#include <utility>

namespace bfbench {

CodeSummary CodeSummary::Of(std::span<const Op> ops) {
  CodeSummary summary;
  int depth = 0;
  for (const Op& op : ops) {
    depth += op.depth_change();
    if (!op.closes()) summary.Append(op);
    summary.has_inner_move_ |= op.kind == OpKind::kMove && depth > 0;
  }
  return summary;
}

void Footprint::Add(int32_t offset) {
  lowest_ = std::min(lowest_, offset);
  highest_ = std::max(highest_, offset);
  residues_[Residue(offset)] = true;
}

void Footprint::Add(const Footprint& other) {
  lowest_ = std::min(lowest_, other.lowest_);
  highest_ = std::max(highest_, other.highest_);
  residues_ |= other.residues_;
}

LoopTree::LoopTree(const Program& program) : numbers_(program.ops.size()) {
  std::vector<Loop> outer;
  Loop innermost;
  for (int32_t index = 0; index < std::ssize(program.ops); ++index) {
    const Op& op = program.ops[index];
    if (op.opens()) {
      numbers_[index] = static_cast<int32_t>(loops_.size());
      loops_.emplace_back();
      outer.push_back(std::exchange(innermost, {}));
    } else if (op.closes()) {
      const Loop& closed = loops_[numbers_[op.arg]] = std::exchange(innermost, outer.back());
      outer.pop_back();
      innermost.body.AppendNested(program.ops[op.arg], closed.body);
      innermost.stores.Add(closed.stores);
    } else {
      innermost.body.Append(op);
      ForEachWrite(program, op, [&](int32_t offset) { innermost.stores.Add(offset); });
    }
  }
}

}  // namespace bfbench
