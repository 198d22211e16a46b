// The loops and ifs of a program, each with a summary of its body. A summary is built from those of
// the loops inside it, so no op is looked at twice however deeply it is nested.
#pragma once

#include <bitset>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "frontend/ir.h"

namespace bfbench {

// The kinds of op in a piece of code, at any depth.
class CodeSummary {
 public:
  static CodeSummary Of(std::span<const Op> ops);

  // Each of these extends the code: by one op that is not a bracket, by more code, and by a loop or
  // if with that body.
  void Append(const Op& op) { kinds_ |= Bit(op.kind); }
  void Append(const CodeSummary& next) {
    kinds_ |= next.kinds_;
    has_inner_move_ |= next.has_inner_move_;
  }
  void AppendNested(const Op& head, const CodeSummary& body) {
    kinds_ |= Bit(head.kind) | body.kinds_;
    has_inner_move_ |= body.Holds(OpKind::kMove);
  }

  bool Holds(OpKind kind) const { return (kinds_ & Bit(kind)) != 0; }
  template <typename... Kinds>
  bool HoldsOnly(Kinds... kinds) const {
    return (kinds_ & ~(Bit(kinds) | ...)) == 0;
  }
  bool does_io() const {
    return Holds(OpKind::kRead) || Holds(OpKind::kWrite) || Holds(OpKind::kDebug);
  }
  bool moves() const {
    return Holds(OpKind::kMove) || Holds(OpKind::kScan) || Holds(OpKind::kMark);
  }
  // Whether the values of cells decide how far the pointer moves.
  bool steers() const { return has_inner_move_ || Holds(OpKind::kScan); }

 private:
  static constexpr uint32_t Bit(OpKind kind) { return 1U << static_cast<int>(kind); }

  uint32_t kinds_ = 0;
  bool has_inner_move_ = false;
};

// A superset of the offsets that a piece of code stores to, in constant space.
class Footprint {
 public:
  void Add(int32_t offset);
  void Add(const Footprint& other);
  bool MayHold(int32_t offset) const {
    return offset >= lowest_ && offset <= highest_ && residues_[Residue(offset)];
  }

 private:
  // Offsets closer together than this are told apart exactly. It covers most programs' variables.
  static constexpr size_t kResidues = 128;

  static size_t Residue(int32_t offset) { return static_cast<uint32_t>(offset) % kResidues; }

  int32_t lowest_ = std::numeric_limits<int32_t>::max();
  int32_t highest_ = std::numeric_limits<int32_t>::min();
  std::bitset<kResidues> residues_;
};

// It describes the ops as they were when it was built. The brackets' links give its shape.
class LoopTree {
 public:
  struct Loop {
    CodeSummary body;
    Footprint stores;

    // Whether the cell is the same cell, with the same value, after any number of trips.
    bool Spares(int32_t offset) const { return !body.moves() && !stores.MayHold(offset); }
  };

  explicit LoopTree(const Program& program);

  // Loops and ifs are numbered in the order in which they open. `head` is an opening op's index.
  size_t size() const { return loops_.size(); }
  int32_t NumberAt(int32_t head) const { return numbers_[head]; }
  const Loop& At(int32_t head) const { return loops_[NumberAt(head)]; }

 private:
  std::vector<Loop> loops_;
  std::vector<int32_t> numbers_;
};

}  // namespace bfbench
