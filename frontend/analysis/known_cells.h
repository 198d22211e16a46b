// Constant propagation: which cells hold a known value at each point of a walk through the program.
#pragma once

#include <span>
#include <vector>

#include "frontend/analysis/constant_folding.h"
#include "frontend/analysis/loop_tree.h"
#include "frontend/ir.h"

namespace bfbench {

// Every fact holds on every run that gets there. Only the latest few are kept, so that each step
// takes constant time.
class KnownCells {
 public:
  struct Fact {
    int32_t offset;
    uint64_t value;
  };

  // The ops stay as they are until the walk is over, though the program may gain updates.
  KnownCells(const Program& program, const LoopTree& loops);

  // Before the op that is next to be stepped over. For a loop's own test, that is on entry.
  KnownValue At(int32_t offset) const { return Find(facts_, offset); }
  std::span<const Fact> facts() const { return facts_; }

  // Steps over one op. Ops come in order, but for a whole loop or if that is known not to run,
  // which may be left out.
  void Step(int32_t index);

  // Starts another walk, which also knows what the last one found true both on entering a loop and
  // at the end of its body.
  void Restart();

 private:
  struct Range {
    size_t first = 0;
    size_t count = 0;
  };

  // The newest facts are the likeliest to be asked for, so the search goes backwards.
  static KnownValue Find(std::span<const Fact> facts, int32_t offset) {
    for (auto fact = facts.rbegin(); fact != facts.rend(); ++fact) {
      if (fact->offset == offset) return fact->value;
    }
    return std::nullopt;
  }

  void Learn(int32_t offset, KnownValue value);
  void Open(int32_t index);
  void Close(const Op& op);

  const Program& program_;
  const LoopTree& loops_;
  std::vector<Fact> facts_;  // The oldest first.

  // The facts on entry to each open bracket, end to end, and where each bracket's facts start.
  std::vector<Fact> on_entry_;
  std::vector<size_t> entry_starts_;

  // The facts that hold on every trip although the loop may store to their cells or move.
  std::vector<Fact> invariants_;
  std::vector<Range> invariants_of_loop_;
};

}  // namespace bfbench
