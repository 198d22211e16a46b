#include "frontend/analysis/known_cells.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"

namespace bfbench {
namespace {

constexpr size_t kMaxFacts = 32;
constexpr size_t kMaxDepthWithFacts = 4096;  // Bounds the memory that open brackets hold.

}  // namespace

void KnownCells::Footprint::Add(int32_t offset) {
  lowest = std::min(lowest, offset);
  highest = std::max(highest, offset);
  residues.set(static_cast<uint32_t>(offset) % residues.size());
}

void KnownCells::Footprint::Add(const Footprint& inner) {
  moves |= inner.moves;
  lowest = std::min(lowest, inner.lowest);
  highest = std::max(highest, inner.highest);
  residues |= inner.residues;
}

bool KnownCells::Footprint::Spares(int32_t offset) const {
  return offset < lowest || offset > highest ||
         !residues[static_cast<uint32_t>(offset) % residues.size()];
}

KnownCells::KnownCells(const Program& program) : program_(program) {
  std::vector<Footprint> open(1);
  for (const Op& op : program.ops) {
    if (op.opens()) {
      open.emplace_back();
    } else if (op.closes()) {
      const Footprint inner = open.back();
      open.pop_back();
      open.back().Add(inner);
      if (!inner.moves) footprints_.emplace(op.arg, inner);
    } else {
      open.back().moves |= op.moves();
      ForEachWrite(program, op, [&](int32_t offset) { open.back().Add(offset); });
    }
  }
  Restart();
}

void KnownCells::Restart() {
  facts_.clear();
  if (!program_.starts_on_blank_tape) return;
  for (int32_t offset = kMaxFacts * 3 / 4; facts_.size() < kMaxFacts; --offset) {
    facts_.push_back({offset, 0});
  }
}

std::optional<uint64_t> KnownCells::At(int32_t offset) const {
  const auto found = std::ranges::find(facts_, offset, &Fact::offset);
  return found == facts_.end() ? std::nullopt : std::optional(found->value);
}

void KnownCells::Learn(int32_t offset, std::optional<uint64_t> value) {
  const auto found = std::ranges::find(facts_, offset, &Fact::offset);
  if (found != facts_.end()) facts_.erase(found);
  if (!value) return;
  if (facts_.size() == kMaxFacts) facts_.erase(facts_.begin());
  facts_.push_back({offset, program_.width().Wrap(*value)});
}

void KnownCells::Learn(const Facts& facts) {
  for (const Fact& fact : facts) Learn(fact.offset, fact.value);
}

void KnownCells::Step(int32_t index) {
  const Op& op = program_.ops[index];
  switch (op.kind) {
    case OpKind::kLoop:
    case OpKind::kIf: return Open(index);
    case OpKind::kEndLoop:
    case OpKind::kEndIf: return Close(op);
    case OpKind::kMove:
      for (Fact& fact : facts_) fact.offset -= op.arg;
      // Moves add up, and a far cell's offset must not overflow.
      std::erase_if(facts_, [](const Fact& fact) { return std::abs(fact.offset) > 1 << 29; });
      return;
    case OpKind::kScan:
      if (At(op.offset) != program_.width().Wrap(op.value)) facts_.clear();
      return Learn(op.offset, op.value);
    case OpKind::kMark: return facts_.clear();
    case OpKind::kExit: return Learn(op.offset, op.value);
    case OpKind::kRead: return Learn(op.offset, std::nullopt);
    case OpKind::kWrite:
    case OpKind::kDebug: return;
    case OpKind::kUpdate: return Calculate(op);
    default: return Learn(op.offset, Result(op));
  }
}

void KnownCells::Open(int32_t index) {
  if (on_entry_.size() >= kMaxDepthWithFacts) facts_.clear();
  on_entry_.push_back(facts_);
  if (program_.ops[index].kind == OpKind::kIf) return;

  const auto footprint = footprints_.find(index);
  std::erase_if(facts_, [&](const Fact& fact) {
    return footprint == footprints_.end() || !footprint->second.Spares(fact.offset);
  });
  if (const auto found = loop_invariants_.find(index); found != loop_invariants_.end()) {
    Learn(found->second);
  }
}

// Offsets are relative to the pointer wherever it is, so the two ways to get here can be compared
// even when the body moves it.
void KnownCells::Close(const Op& op) {
  const int32_t tested = program_.ops[op.arg].offset;
  Facts entry = std::move(on_entry_.back());
  on_entry_.pop_back();
  const auto on_entry = std::ranges::find(entry, tested, &Fact::offset);
  const bool always_entered = on_entry != entry.end() && on_entry->value != 0;

  const auto footprint = footprints_.find(op.arg);
  Facts on_both_ways = std::move(entry);
  std::erase_if(on_both_ways, [&](const Fact& fact) {
    return (footprint == footprints_.end() || !footprint->second.Spares(fact.offset)) &&
           At(fact.offset) != fact.value;
  });
  if (op.kind == OpKind::kEndLoop && !on_both_ways.empty()) loop_invariants_[op.arg] = on_both_ways;

  const bool ends_on_zero = op.kind == OpKind::kEndLoop || At(tested) == 0;
  if (!always_entered) facts_ = std::move(on_both_ways);
  if (ends_on_zero) Learn(tested, 0);
}

std::optional<uint64_t> KnownCells::Result(const Op& op) const {
  const uint64_t value = op.value;
  const std::optional<uint64_t> kept =
      op.kind == OpKind::kAdd || op.kind == OpKind::kMulAdd ? At(op.offset) : 0;
  const std::optional<uint64_t> scaled = op.has_source_cell() ? At(op.arg) : 1;
  return kept && scaled ? std::optional(*kept + *scaled * value) : std::nullopt;
}

void KnownCells::Calculate(const Op& op) {
  const Update& update = program_.updates[op.arg];
  absl::InlinedVector<std::optional<uint64_t>, 32> values(update.nodes.size());
  for (size_t index = 0; index < values.size(); ++index) {
    const Node& node = update.nodes[index];
    std::array<uint64_t, 3> operands = {};
    bool known = true;
    for (int i = 0; i < OperandCount(node.kind); ++i) {
      known &= values[node.operands()[i]].has_value();
      operands[i] = values[node.operands()[i]].value_or(0);
    }
    if (node.kind == NodeKind::kCell) {
      values[index] = At(op.offset + static_cast<int32_t>(node.constant));
    } else if (known) {
      values[index] =
          program_.width().Wrap(Compute(update, node, operands[0], operands[1], operands[2]));
    }
  }
  for (const Store& store : update.stores) Learn(op.offset + store.offset, values[store.node]);
}

}  // namespace bfbench
