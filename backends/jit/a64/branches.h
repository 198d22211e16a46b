// Branches to labels at any distance.
//
// A conditional branch reaches 1 MiB, and a plain one 128. Backwards the distance is known, and a
// far branch is a plain one that the opposite condition skips. Forwards it is not, so the branch is
// short, and gets a veneer if its target has still not come when its reach runs out: a plain branch
// that stands in for the target.
#pragma once

#include <deque>

#include "absl/functional/function_ref.h"
#include "backends/jit/a64/operands.h"

namespace bfbench::jit::a64 {

class Branches {
 public:
  explicit Branches(Operands& operands) : as_(operands.as()), code_(operands.assembly().code) {}

  void Always(const Label& target);
  void If(CondCode condition, const Label& target);
  void IfZero(const Gp& tested, bool when_zero, const Label& target);

  // Emits the veneers that are due. Call it before the code of each instruction of the LIR.
  void KeepInReach();

 private:
  struct Forward {
    size_t offset;
    Label target;
  };

  // `branch` emits a conditional branch to a label, with the condition as it is or turned round.
  void Conditional(const Label& target,
                   absl::FunctionRef<void(bool is_turned, const Label& label)> branch);

  Assembler& as_;
  CodeBuffer& code_;
  std::deque<Forward> forwards_;  // Oldest first. Some may have met their targets.
};

}  // namespace bfbench::jit::a64
