// An if whose body is arithmetic becomes branch-free: each cell that the body changes gets a choice
// between its two values, which the algebra can often turn into plain arithmetic.
//
// An if that ends in another test of the same cell is taken apart first:
//
//   if x { A; if x { B } }   is   if x { A }; if x { B }
//
// because when x is zero neither runs. Level by level, this turns a chain `[->+<[->+<[ ... ]]]`
// into one minimum, followed by one test for whatever is at the bottom.
#include <algorithm>

#include "frontend/analysis/cost.h"
#include "frontend/analysis/lowering.h"
#include "frontend/analysis/tabulation.h"
#include "frontend/passes/passes.h"
#include "frontend/passes/stretches.h"

namespace bfbench {
namespace {

// Both sides of a longer if would cost more than a mispredicted branch.
constexpr size_t kMaxOps = 48;
// A shorter formula is left open to `leap`, which cannot see into a table.
constexpr int kFewestStepsInTable = 4;

// In the units of Cost. A link of a chain may cost this much extra, which the next level repays.
constexpr double kChainLinkCost = 6;
// Code this cheap is always flattened, as it often costs less still once merged with its
// neighbours.
constexpr double kTrivialCost = 10;
// An if that is entered less often than this is predicted well, and keeps its body out of the way.
constexpr double kRarely = 0.02;

// Whether `ops` is exactly one loop or if on cell[tested].
bool IsOneTestOf(std::span<const Op> ops, int32_t tested) {
  if (!ops.front().opens() || ops.front().offset != tested) return false;
  int depth = 0;
  const auto end = std::ranges::find_if(ops, [&](const Op& op) {
    depth += op.depth_change();
    return depth == 0;
  });
  return end + 1 == ops.end();
}

// A level of a chain gains nothing alone. It pays when the next level out merges with it for free.
bool CountsDown(const LoopSite& site, Algebra& algebra, const SymbolicTape& tape) {
  const Formula change = algebra.Subtract(tape.Get(site.tested()), algebra.Cell(site.tested()));
  return change.constant == 0 && change.terms.size() == 1 &&
         algebra.atom(change.terms[0].atom).kind == NodeKind::kMin;
}

bool Pays(const LoopSite& site, std::span<const Op> body, std::span<const Op> flat, bool is_link) {
  const double body_cost = Cost(site.program, body);
  const double flat_cost = Cost(site.program, flat);
  const LoopCounts* counts = site.context.Observed(site.head().source);
  double allowance = CostOfIf(counts, body_cost) + (is_link ? kChainLinkCost : 0);
  if (counts == nullptr) return flat_cost <= allowance;
  if (flat_cost <= kTrivialCost && body.size() == site.body().size()) return true;
  if (is_link) allowance += (1 - counts->share_entered()) * body_cost;
  return counts->share_entered() >= kRarely && flat_cost <= allowance;
}

}  // namespace

bool RewriteSelect(const LoopSite& site, std::vector<Op>& replacement) {
  if (site.is_loop()) return false;
  if (site.ops.size() > kMaxOps) return site.Decline(kTooLong);
  const std::span<const Op> body = LeadingArithmetic(site.body());
  const std::span<const Op> rest = site.body().subspan(body.size());
  if (!rest.empty() && !IsOneTestOf(rest, site.tested())) {
    return site.Decline("holds more than arithmetic");
  }

  Algebra algebra(site.program.width());
  SymbolicTape tape(algebra);
  if (!tape.RunAll(site.program, body)) return site.Decline(kTooComplex);
  tape.MergeIf(algebra.Cell(site.tested()), SymbolicTape(algebra));
  std::vector<Assignment> changes = tape.changes();
  const bool tabulated =
      site.context.passes.Has(Pass::kTables) && Tabulate(algebra, changes, kFewestStepsInTable);
  if (!Lower(algebra, std::move(changes), site.head().source, site.program, replacement)) {
    return site.Decline(kTooComplex);
  }
  if (!MaySpeculate(site.program, replacement, site.tested())) return site.Decline(kTooFar);
  if (!Pays(site, body, replacement, CountsDown(site, algebra, tape))) {
    return site.Decline(kBranchesAreCheaper);
  }
  replacement.insert(replacement.end(), rest.begin(), rest.end());
  if (!rest.empty()) site.context.ExpectReachedLike(rest.front().source, site.head().source);
  site.Record(rest.empty() ? Rewrite::kIfFlattened : Rewrite::kChainUnnested);
  if (tabulated) site.Record(Rewrite::kTableMade);
  return true;
}

}  // namespace bfbench
