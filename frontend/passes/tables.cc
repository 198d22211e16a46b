// Digit arithmetic asks many questions of one cell: is it ten, is it odd, what is its half. Where
// cells are bytes, each such part of a formula becomes a look-up, in a table of that part's value
// for all 256 bytes, from which it therefore cannot differ.
//
// `select` makes tables too, to keep the formulas of long chains small. This pass comes last, as
// the others cannot see into a table. It takes in an if that follows a formula, which is what is
// left at the bottom of a chain.
#include <algorithm>

#include "frontend/analysis/cost.h"
#include "frontend/analysis/lowering.h"
#include "frontend/analysis/tabulation.h"
#include "frontend/passes/passes.h"
#include "frontend/passes/stretches.h"

namespace bfbench {
namespace {

constexpr size_t kMaxOps = 32;
constexpr int kFewestSteps = 2;

// Appends what stands for `ops`, if that has a table and costs less.
bool Replace(Program& program, const PassContext& context, std::span<const Op> ops, double cost,
             std::vector<Op>& out) {
  Algebra algebra(program.width());
  SymbolicTape tape(algebra);
  if (!tape.RunAll(program, ops)) return false;
  std::vector<Assignment> changes = tape.changes();
  std::vector<Op> replacement;
  if (!Tabulate(algebra, changes, kFewestSteps) ||
      !Lower(algebra, std::move(changes), ops.front().source, program, replacement) ||
      Cost(program, replacement) >= cost) {
    return false;
  }
  out.insert(out.end(), replacement.begin(), replacement.end());
  context.Record(Rewrite::kTableMade, ops.front().source);
  return true;
}

// Appends the first of `ops` to `out`, with tables if that is better. Returns how many it took.
size_t TabulateSome(Program& program, const PassContext& context, std::span<const Op> ops,
                    std::vector<Op>& out) {
  const std::span<const Op> before = LeadingArithmetic(ops);
  const bool has_formula =
      std::ranges::any_of(before, [](const Op& op) { return op.kind == OpKind::kUpdate; });
  if (has_formula && before.size() < ops.size() && ops[before.size()].kind == OpKind::kIf) {
    const Op& head = ops[before.size()];
    const std::span<const Op> body = LeadingArithmetic(ops.subspan(before.size() + 1));
    const size_t end = before.size() + body.size() + 2;
    if (end <= ops.size() && ops[end - 1].closes() && MaySpeculate(program, body, head.offset)) {
      const std::span<const Op> after = LeadingArithmetic(ops.subspan(end));
      const double cost = Cost(program, before) + Cost(program, after) +
                          CostOfIf(context.Observed(head.source), Cost(program, body));
      if (Replace(program, context, ops.first(end + after.size()), cost, out)) {
        return end + after.size();
      }
    }
  }
  if (!has_formula || !Replace(program, context, before, Cost(program, before), out)) {
    out.insert(out.end(), before.begin(), before.end());
  }
  return before.size();
}

}  // namespace

void MakeTables(Program& program, const PassContext& context) {
  if (program.width().bits() != 8 || program.updates.empty()) return;
  RewriteStretches(program, context, kMaxOps, TabulateSome);
}

}  // namespace bfbench
