// Jumps, and the places where they meet.
#pragma once

#include <vector>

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
    Label back;
    Cells::State skipping;
  };

  explicit ColdPaths(Cells& cells);

  // Cold code keeps its own branches in line.
  bool is_available() const { return cells_.assembler().currentSection() != cold_; }

  // Goes on in cold code, for when the last Compare found cell[offset] to differ from `value`.
  Detour Leave(int32_t offset, int32_t value);

  // Goes on in hot code. The cold code comes back if `rejoins`, and restores the hot code's
  // registers to do so.
  void Return(Detour detour, bool rejoins = true);

 private:
  Cells& cells_;
  asmjit::Section* cold_ = nullptr;
};

}  // namespace bfbench::x86
