// Evaluates arithmetic ops when only some cells are known. Nodes mean what Compute says.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "frontend/ir.h"

namespace bfbench {

// A cell's value, wrapped to the cell width, where it is known.
using KnownValue = std::optional<uint64_t>;

// What an add, set, copy or multiply-add stores. `known(offset)` gives a cell's KnownValue.
template <typename Known>
KnownValue FoldSimple(CellWidth width, const Op& op, Known known) {
  const bool adds = op.kind == OpKind::kAdd || op.kind == OpKind::kMulAdd;
  const KnownValue kept = adds ? known(op.offset) : 0;
  if (!kept) return std::nullopt;
  const KnownValue scaled = op.has_source_cell() ? known(op.arg) : 1;
  if (!scaled) return std::nullopt;
  return width.Wrap(Compute<uint64_t>(NodeKind::kAddScaled, *kept, *scaled, 0, op.value));
}

// The value of a node that is not a cell. A choice needs only its test and the side that it takes.
inline KnownValue FoldNode(CellWidth width, const Update& update, const Node& node,
                           const KnownValue* earlier) {
  if (node.kind == NodeKind::kSelect && earlier[node.a]) {
    return earlier[*earlier[node.a] != 0 ? node.b : node.c];
  }
  std::array<uint64_t, 3> operands = {};
  for (int i = 0; i < OperandCount(node.kind); ++i) {
    const KnownValue& operand = earlier[node.operands()[i]];
    if (!operand) return std::nullopt;
    operands[i] = *operand;
  }
  return width.Wrap(Compute(update, node, operands[0], operands[1], operands[2]));
}

// Calls `store(offset, constant)` for each cell that an arithmetic op stores to, after the last
// call of `known`.
template <typename Known, typename Assign>
void Fold(const Program& program, const Op& op, Known known, Assign store) {
  if (op.kind != OpKind::kUpdate) return store(op.offset, FoldSimple(program.width(), op, known));
  const Update& update = program.updates[op.arg];
  absl::InlinedVector<KnownValue, 64> values(update.nodes.size());
  KnownValue* next = values.data();
  for (const Node& node : update.nodes) {
    *next++ = node.kind == NodeKind::kCell ? known(op.offset + static_cast<int32_t>(node.constant))
                                           : FoldNode(program.width(), update, node, values.data());
  }
  for (const auto [offset, node] : update.stores) store(op.offset + offset, values[node]);
}

}  // namespace bfbench
