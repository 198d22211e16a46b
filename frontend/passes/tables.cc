// Digit arithmetic asks many questions of one cell: is it ten, is it odd, what is its half. Where
// cells are bytes, each such part of a formula becomes a look-up, in a table of that part's value
// for all 256 bytes, from which it therefore cannot differ.
//
// `select` makes tables too, to keep the formulas of long chains small. This pass comes last, as
// the others cannot see into a table. It takes in an if that follows a formula, which is what is
// left at the bottom of a chain.
#include <algorithm>
#include <functional>

#include "frontend/analysis/cost.h"
#include "frontend/analysis/lowering.h"
#include "frontend/analysis/tabulation.h"
#include "frontend/passes/passes.h"
#include "frontend/passes/stretches.h"

namespace bfbench {
namespace {

// Holds the arithmetic on one digit. Longer stretches mix several keys and gain little.
constexpr size_t kMaxOps = 32;
// A look-up costs about as much as one step.
constexpr int kFewestSteps = 2;

// For arithmetic with at most one if in it.
double CostWithIf(const Program& program, const PassContext& context, std::span<const Op> ops) {
  const std::span<const Op> before = LeadingArithmetic(ops);
  if (before.size() == ops.size()) return Cost(program, ops);
  const std::span<const Op> body = LeadingArithmetic(ops.subspan(before.size() + 1));
  return Cost(program, before) + Cost(program, ops.subspan(before.size() + body.size() + 2)) +
         CostOfIf(context.Observed(ops[before.size()].source), Cost(program, body));
}

// Appends what stands for `ops` and returns their number, if that has a table and costs less.
size_t Replace(Program& program, const PassContext& context, std::span<const Op> ops,
               std::vector<Op>& out) {
  Algebra algebra(program.width());
  SymbolicTape tape(algebra);
  if (!tape.RunAll(program, ops)) return 0;
  std::vector<Assignment> changes = tape.changes();
  std::vector<Op> replacement;
  if (!Tabulate(algebra, changes, kFewestSteps) ||
      !Lower(algebra, std::move(changes), ops.front().source, program, replacement) ||
      Cost(program, replacement) >= CostWithIf(program, context, ops)) {
    return 0;
  }
  out.insert(out.end(), replacement.begin(), replacement.end());
  context.Record(Rewrite::kTableMade, ops.front().source);
  return ops.size();
}

// Appends the first of `ops` to `out`, with tables if that is better. Returns how many it took.
size_t TabulateSome(Program& program, const PassContext& /*context*/, RewriteCache& cache,
                    std::span<const Op> ops, std::vector<Op>& out) {
  const auto replaces = [&](size_t count) {
    return cache.Apply(ops.first(count), out, std::bind_front(Replace, std::ref(program))) != 0;
  };
  const std::span<const Op> before = LeadingArithmetic(ops);
  const bool has_formula =
      std::ranges::any_of(before, [](const Op& op) { return op.kind == OpKind::kUpdate; });
  if (has_formula && before.size() < ops.size() && ops[before.size()].kind == OpKind::kIf) {
    const Op& head = ops[before.size()];
    const std::span<const Op> body = LeadingArithmetic(ops.subspan(before.size() + 1));
    const size_t end = before.size() + body.size() + 2;
    if (end <= ops.size() && ops[end - 1].closes() && MaySpeculate(program, body, head.offset)) {
      const size_t count = end + LeadingArithmetic(ops.subspan(end)).size();
      if (replaces(count)) return count;
    }
  }
  if (!has_formula || !replaces(before.size())) out.insert(out.end(), before.begin(), before.end());
  return before.size();
}

}  // namespace

void MakeTables(Program& program, const PassContext& context) {
  if (program.width().bits() != 8 || program.updates.empty()) return;
  RewriteStretches(program, context, kMaxOps, TabulateSome);
}

}  // namespace bfbench
