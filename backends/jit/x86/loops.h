// Loops, ifs and scans: their tests and jumps, and the copies that their shapes call for.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "backends/jit/layout.h"
#include "backends/jit/x86/flow.h"

namespace bfbench::x86 {

// Each call takes the index of an op, and returns that of the op to emit next. For a body that is
// to be written out again, that is an earlier one.
class LoopEmitter {
 public:
  using EmitOp = std::function<int32_t(int32_t index)>;

  LoopEmitter(Cells& cells, ColdPaths& cold, const Layout& layout, EmitOp emit_op)
      : cells_(cells), cold_(cold), layout_(layout), emit_op_(std::move(emit_op)) {}

  int32_t Begin(int32_t head);
  int32_t EndTrip(int32_t end);
  int32_t Finish(int32_t end);
  int32_t Scan(int32_t index);

 private:
  // A loop or if whose end is still to come.
  struct Open {
    int32_t head;
    LoopShape shape;
    Join done = {};
    std::optional<ColdPaths::Detour> detour = {};   // For all of it.
    std::optional<ColdPaths::Detour> repeats = {};  // For all but the peeled trip.
    Join repeats_done = {};
    Label top = {};
    Cells::State at_top = {};
    int copies = 0;  // Of the body so far: the peeled trips, then the unrolled ones.
  };

  // One way through the body of a loop that forks.
  struct Way {
    Open* loop = nullptr;
    size_t depth = 0;  // How many brackets were open where it began.
    double share = 1;  // Of the loop's trips.
  };

  void Test(int32_t head);
  void BindTop(Open& open);
  void Repeat(const Open& open);
  void AlignWaitingStores(const Open& open);
  void TestBetweenCopies(Open& open);
  bool Forks(int32_t index, int trips) const;
  void Fork(int32_t index, int trips);

  Cells& cells_;
  ColdPaths& cold_;
  const Layout& layout_;
  EmitOp emit_op_;
  Assembler& as_ = cells_.assembler();
  const std::vector<Op>& ops_ = layout_.program().ops;
  std::deque<Open> open_;
  Way way_;
};

}  // namespace bfbench::x86
