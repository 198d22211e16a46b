// Jumps, and the places where they meet.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "backends/jit/x86/cells.h"

namespace bfbench::x86 {

using asmjit::x86::CondCode;

// A point that several ways through the code reach, each knowing different things.
class Join {
 public:
  // Jumps here if the last Compare found cell[offset] equal to `value`.
  void JumpIfEqual(Cells& cells, int32_t offset, int32_t value);

  // Continues from here. The code before falls through, and then passes one step of the pointer for
  // each lag among the jumps, so that an unrolled loop needs to move the pointer only once a round.
  void Bind(Cells& cells);

 private:
  struct Edge {
    int32_t lag;
    Label label;
  };

  std::vector<Edge> edges_;
  CellCache common_;
};

// Code that rarely runs, kept out of the way of the code that does.
class ColdPaths {
 public:
  // A way out to cold code and back.
  struct Detour {
    Cells::State skipping;
  };

  explicit ColdPaths(Cells& cells);

  // Cold code keeps its own branches in line.
  bool is_available() const { return cells_.assembler().currentSection() != cold_; }

  // Goes on in cold code, for when the last Compare found cell[offset] to differ from `value`.
  Detour Leave(int32_t offset, int32_t value);

  // Goes on in hot code, where the cold code rejoins it after restoring its registers. `tail` emits
  // what comes next, once on each way, so that the hot way's need not allow for the cold.
  void Return(
      const Detour& detour, absl::FunctionRef<void()> tail = [] {});

  // Goes on in hot code, after cold code that never comes back.
  void Resume(const Detour& detour);

 private:
  Cells& cells_;
  asmjit::Section* cold_ = nullptr;
};

}  // namespace bfbench::x86
