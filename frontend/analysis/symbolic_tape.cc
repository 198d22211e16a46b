#include "frontend/analysis/symbolic_tape.h"

#include <algorithm>

namespace bfbench {

Formula SymbolicTape::Get(int32_t offset) const {
  const auto found = std::ranges::find(changes_, offset, &Assignment::offset);
  return found == changes_.end() ? algebra_->Cell(offset) : found->value;
}

void SymbolicTape::Set(int32_t offset, Formula value) {
  const Atom* cell = algebra_->AsAtom(value, NodeKind::kCell);
  const bool as_at_start = cell != nullptr && cell->offset == offset;
  const auto found = std::ranges::find(changes_, offset, &Assignment::offset);
  if (found == changes_.end()) {
    if (!as_at_start) changes_.push_back({offset, std::move(value)});
  } else if (as_at_start) {
    changes_.erase(found);
  } else {
    found->value = std::move(value);
  }
}

bool SymbolicTape::Changes(int32_t offset) const {
  return std::ranges::find(changes_, offset, &Assignment::offset) != changes_.end();
}

Formula SymbolicTape::Evaluate(const Formula& formula) const {
  return algebra_->ReplaceCells(formula, [this](int32_t offset) {
    return Changes(offset) ? std::optional(Get(offset)) : std::nullopt;
  });
}

SymbolicTape SymbolicTape::Then(const SymbolicTape& next) const {
  SymbolicTape both = *this;
  for (const auto& [offset, value] : next.changes_) both.Set(offset, Evaluate(value));
  return both;
}

void SymbolicTape::Run(const Program& program, const Op& op) {
  Run(program, op, [this](const Node& node, const Formula& a, const Formula& b, const Formula& c) {
    return algebra_->Make(node.kind, a, b, c, node.constant);
  });
}

void SymbolicTape::Run(const Program& program, const Op& op, NodeMaker make_node) {
  const uint64_t value = op.value;
  switch (op.kind) {
    case OpKind::kAdd: return Set(op.offset, algebra_->Plus(Get(op.offset), value));
    case OpKind::kSet: return Set(op.offset, algebra_->Constant(value));
    case OpKind::kCopy: return Set(op.offset, algebra_->Scale(Get(op.arg), value));
    case OpKind::kMulAdd: {
      const Formula target = Get(op.offset);
      return Set(op.offset, algebra_->AddScaled(target, Get(op.arg), value));
    }
    default: break;
  }
  const Update& update = program.updates[op.arg];
  absl::InlinedVector<Formula, 32> values(update.nodes.size());
  for (size_t index = 0; index < values.size(); ++index) {
    const Node& node = update.nodes[index];
    if (node.kind == NodeKind::kCell) {
      values[index] = Get(op.offset + static_cast<int32_t>(node.constant));
    } else if (node.kind == NodeKind::kLookup) {
      values[index] = algebra_->Lookup(update.tables[node.constant], values[node.a]);
    } else {
      values[index] = make_node(node, values[node.a], values[node.b], values[node.c]);
    }
  }
  for (const Store& store : update.stores) Set(op.offset + store.offset, values[store.node]);
}

bool SymbolicTape::RunAll(const Program& program, std::span<const Op> ops) {
  std::vector<std::pair<Formula, SymbolicTape>> open_ifs;
  for (const Op& op : ops) {
    if (op.kind == OpKind::kIf) {
      open_ifs.emplace_back(Get(op.offset), *this);
    } else if (op.kind == OpKind::kEndIf) {
      MergeIf(open_ifs.back().first, open_ifs.back().second);
      open_ifs.pop_back();
    } else {
      Run(program, op);
    }
    if (algebra_->exhausted()) return false;
  }
  return true;
}

void SymbolicTape::MergeIf(const Formula& test, const SymbolicTape& otherwise) {
  const SymbolicTape then = std::exchange(*this, otherwise);
  for (const auto& [offset, value] : then.changes_) {
    Set(offset, algebra_->Select(test, value, otherwise.Get(offset)));
  }
  for (const auto& [offset, value] : otherwise.changes_) {
    if (!then.Changes(offset)) Set(offset, algebra_->Select(test, then.Get(offset), value));
  }
}

}  // namespace bfbench
