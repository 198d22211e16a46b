#include "frontend/analysis/known_cells.h"

#include <algorithm>
#include <cstdlib>

namespace bfbench {
namespace {

// Every step may search all the facts. This many cover the temporaries of one statement.
constexpr size_t kMaxFacts = 32;
// Bounds the memory that open brackets hold, at 2 MiB.
constexpr size_t kMaxDepthWithFacts = 4096;
// Moves add up, so facts about cells further away are dropped before their offsets can overflow.
constexpr int32_t kMaxOffset = 1 << 29;

}  // namespace

KnownCells::KnownCells(const Program& program, const LoopTree& loops)
    : program_(program), loops_(loops), invariants_of_loop_(loops.size()) {
  facts_.reserve(kMaxFacts);
  Restart();
}

// Most programs work to the right of where they start, so most of the zeros are taken from there.
void KnownCells::Restart() {
  facts_.clear();
  if (!program_.starts_on_blank_tape) return;
  for (int32_t offset = kMaxFacts * 3 / 4; facts_.size() < kMaxFacts; --offset) {
    facts_.push_back({offset, 0});
  }
}

void KnownCells::Learn(int32_t offset, KnownValue value) {
  const auto found = std::ranges::find(facts_, offset, &Fact::offset);
  if (found != facts_.end()) facts_.erase(found);
  if (!value) return;
  if (facts_.size() == kMaxFacts) facts_.erase(facts_.begin());
  facts_.push_back({offset, program_.width().Wrap(*value)});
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
      std::erase_if(facts_, [](const Fact& fact) { return std::abs(fact.offset) > kMaxOffset; });
      return;
    case OpKind::kScan:
      if (At(op.offset) != program_.width().Wrap(op.value)) facts_.clear();
      return Learn(op.offset, op.value);
    case OpKind::kMark: return facts_.clear();
    case OpKind::kExit: return Learn(op.offset, op.value);
    case OpKind::kRead: return Learn(op.offset, std::nullopt);
    case OpKind::kWrite:
    case OpKind::kDebug: return;
    default:
      Fold(
          program_, op, [this](int32_t offset) { return At(offset); },
          [this](int32_t offset, KnownValue value) { Learn(offset, value); });
  }
}

void KnownCells::Open(int32_t index) {
  if (entry_starts_.size() >= kMaxDepthWithFacts) facts_.clear();
  entry_starts_.push_back(on_entry_.size());
  on_entry_.insert(on_entry_.end(), facts_.begin(), facts_.end());
  if (program_.ops[index].kind == OpKind::kIf) return;

  const LoopTree::Loop& loop = loops_.At(index);
  std::erase_if(facts_, [&](const Fact& fact) { return !loop.Spares(fact.offset); });
  const auto [first, count] = invariants_of_loop_[loops_.NumberAt(index)];
  for (const auto [offset, value] : std::span(invariants_).subspan(first, count)) {
    Learn(offset, value);
  }
}

// Offsets are relative to the pointer wherever it is, so the two ways to get here can be compared
// even when the body moves it.
void KnownCells::Close(const Op& op) {
  const LoopTree::Loop& loop = loops_.At(op.arg);
  const int32_t tested = program_.ops[op.arg].offset;
  const std::span<Fact> entry = std::span(on_entry_).subspan(entry_starts_.back());
  const bool always_entered = Find(entry, tested).value_or(0) != 0;
  const bool ends_on_zero = op.kind == OpKind::kEndLoop || At(tested) == 0;

  const size_t first_invariant = invariants_.size();
  auto on_both_ways = entry.begin();
  for (const Fact fact : entry) {
    if (!loop.Spares(fact.offset)) {
      if (At(fact.offset) != fact.value) continue;
      if (op.kind == OpKind::kEndLoop) invariants_.push_back(fact);
    }
    *on_both_ways++ = fact;
  }
  invariants_of_loop_[loops_.NumberAt(op.arg)] = {first_invariant,
                                                  invariants_.size() - first_invariant};
  if (!always_entered) facts_.assign(entry.begin(), on_both_ways);
  if (ends_on_zero) Learn(tested, 0);
  on_entry_.resize(entry_starts_.back());
  entry_starts_.pop_back();
}

}  // namespace bfbench
