// Passes known values to a cached rule, which may look only at ops: each value becomes a store in
// front of the code that it is about.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "frontend/analysis/symbolic_tape.h"

namespace bfbench {

// Leaves out a value that is too wide for an op.
inline void AppendKnownValue(CellWidth width, const Op& place, int32_t offset, uint64_t value,
                             std::vector<Op>& ops) {
  if (!std::in_range<int32_t>(width.Signed(value))) return;
  ops.push_back(
      Op{OpKind::kSet, place.source, offset, 0, static_cast<int32_t>(width.Signed(value))});
}

// Runs the leading stores on `tape`, and returns the code after them.
inline std::span<const Op> RunKnownValues(const Program& program, std::span<const Op> ops,
                                          SymbolicTape& tape) {
  for (; ops.front().kind == OpKind::kSet; ops = ops.subspan(1)) tape.Run(program, ops.front());
  return ops;
}

// The part of `end` that still has to be stored, when the cells start as in `start`.
inline std::vector<Assignment> ChangesSince(const SymbolicTape& start, const SymbolicTape& end) {
  std::vector<Assignment> changes = end.changes();
  std::erase_if(changes, [&](const Assignment& one) { return one.value == start.Get(one.offset); });
  return changes;
}

}  // namespace bfbench
