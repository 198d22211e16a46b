// Runs ops on formulas instead of numbers.
#pragma once

#include <span>
#include <vector>

#include "frontend/analysis/algebra.h"
#include "frontend/ir.h"

namespace bfbench {

struct Assignment {
  int32_t offset;
  Formula value;
};

// Each cell as a formula of the cells at the start.
class SymbolicTape {
 public:
  // Makes the formula of a node that is not a cell or a look-up, from those of its operands.
  using NodeMaker =
      absl::FunctionRef<Formula(const Node&, const Formula&, const Formula&, const Formula&)>;

  explicit SymbolicTape(Algebra& algebra) : algebra_(&algebra) {}

  Formula Get(int32_t offset) const;
  void Set(int32_t offset, Formula value);
  bool Changes(int32_t offset) const;

  // The cells that differ from how they started, in the order of their first change.
  const std::vector<Assignment>& changes() const { return changes_; }

  // `formula` with its cells taken from this tape.
  Formula Evaluate(const Formula& formula) const;

  // What this does, followed by what `next` does.
  SymbolicTape Then(const SymbolicTape& next) const;

  // For an arithmetic op.
  void Run(const Program& program, const Op& op);
  void Run(const Program& program, const Op& op, NodeMaker make_node);

  // For arithmetic ops and ifs. False when the formulas grow too large.
  bool RunAll(const Program& program, std::span<const Op> ops);

  // Takes this tape where `test` is not zero, and `otherwise` where it is.
  void MergeIf(const Formula& test, const SymbolicTape& otherwise);

 private:
  Algebra* algebra_;
  std::vector<Assignment> changes_;
};

}  // namespace bfbench
