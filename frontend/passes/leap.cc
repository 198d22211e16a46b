// Divide and compare loops spend nearly all their trips on one path through the body, counting a
// few cells up or down until a test goes the other way. This pass puts a leap in front of the body:
// straight-line code that works out how many trips in a row would take that path, and makes them
// all at once. The body stays behind it to make the next trip, whatever that does.
//
// A path can be leapt along when each cell either gains the same amount on every trip, or is set to
// a value that does not vary, which the cell must then hold already. Each condition of the path
// either does not vary, and is a guard, or compares a value that counts with one that stays, and
// limits the number of trips. The loop's own test is among the conditions. When a guard fails the
// leap is zero trips long, and what is left is the plain loop.
//
// Doing this twice divides. With the first leap in it, one trip of a divide loop subtracts the
// whole divisor, so the second leap is as long as the quotient.
#include <algorithm>

#include "frontend/analysis/cost.h"
#include "frontend/analysis/lowering.h"
#include "frontend/analysis/paths.h"
#include "frontend/passes/passes.h"

namespace bfbench {
namespace {

constexpr double kFewestTripsThatPay = 3;

class Leap {
 public:
  static std::optional<Leap> Along(Algebra& algebra, const Path& path) {
    Leap leap(algebra);
    if (!leap.FindSteps(path.tape)) return std::nullopt;
    // The first condition is the loop's test on entry, which has just passed.
    for (const Condition& condition : std::span(path.conditions).subspan(1)) {
      const auto is_at_work = [&](int32_t offset) { return path.tape.Changes(offset); };
      if (condition.is_zero && algebra.AsAtom(condition.tested, NodeKind::kLess) == nullptr &&
          algebra.UsesCell(condition.tested, is_at_work)) {
        ++leap.special_cases_;
      }
      if (!leap.Require({leap.settled_.Evaluate(condition.tested), condition.is_zero})) {
        return std::nullopt;
      }
    }
    return leap.limit_ && !leap.limit_->Is(0) ? std::optional(leap) : std::nullopt;
  }

  // Whether a trip goes further than one count, as only one that has a leap in it does.
  bool strides() const { return strides_; }

  // Less is likelier to apply. Above all, the cells at work should not need particular values.
  std::pair<int, size_t> demands() const { return {special_cases_, guards_.size()}; }

  std::vector<Assignment> Assignments() const {
    Algebra& algebra = *algebra_;
    const Formula trips = Guarded(algebra, guards_, *limit_);
    std::vector<Assignment> assignments;
    for (const auto& [offset, next] : stepped_.changes()) {
      const Formula cell = algebra.Cell(offset);
      assignments.push_back({offset, algebra.Add(cell, algebra.Product(trips, StepOf(cell)))});
    }
    return assignments;
  }

 private:
  explicit Leap(Algebra& algebra) : algebra_(&algebra), settled_(algebra), stepped_(algebra) {}

  bool FindSteps(const SymbolicTape& trip) {
    // Constants first: knowing them often shows that a cell comes back to its own value.
    for (const auto& [offset, value] : trip.changes()) {
      if (value.is_constant()) settled_.Set(offset, value);
    }
    for (const auto& [offset, value] : trip.changes()) {
      if (!value.is_constant()) stepped_.Set(offset, settled_.Evaluate(value));
    }
    for (const auto& [offset, value] : std::vector(stepped_.changes())) {
      if (!Varies(value)) settled_.Set(offset, value);
    }
    stepped_ = SymbolicTape(*algebra_);
    for (const auto& [offset, value] : trip.changes()) {
      const Formula next = settled_.Evaluate(value);
      if (!settled_.Changes(offset)) {
        stepped_.Set(offset, next);
      } else if (next != settled_.Get(offset)) {
        return false;
      }
    }
    for (const auto& [offset, value] : settled_.changes()) {
      guards_.push_back({algebra_->Subtract(algebra_->Cell(offset), value), true});
    }
    const auto is_steady = [&](const Assignment& change) {
      return !Varies(StepOf(algebra_->Cell(change.offset)));
    };
    return !stepped_.changes().empty() && std::ranges::all_of(stepped_.changes(), is_steady);
  }

  bool Varies(const Formula& formula) const {
    return algebra_->UsesCell(formula, [&](int32_t offset) { return stepped_.Changes(offset); });
  }

  Formula StepOf(const Formula& formula) const {
    return algebra_->Subtract(stepped_.Evaluate(formula), formula);
  }

  bool Require(const Condition& condition) {
    Algebra& algebra = *algebra_;
    const auto& [tested, is_zero] = condition;
    if (tested.is_constant()) return tested.Is(0) == is_zero;
    if (const Atom* less = algebra.AsAtom(tested, NodeKind::kLess); less && Varies(tested)) {
      guards_.push_back(condition);
      return is_zero ? LimitWhileAbove(less->a, less->b, 0) : LimitWhileAbove(less->b, less->a, 1);
    }
    const Formula step = StepOf(tested);
    if (step.Is(0)) {
      guards_.push_back(condition);
      return true;
    }
    if (is_zero) return false;
    const Formula falling = algebra.WithoutSign(step) == step ? algebra.Scale(tested, -1) : tested;
    // Counting by one, the limit is the value itself, and is zero without a guard.
    if (!algebra.WithoutSign(step).Is(1)) guards_.push_back(condition);
    return LimitWhileAbove(falling, {}, 1);
  }

  // Limits the leap to the trips that start with `high` at least `margin` above `low`, given that
  // the first does. The gap is never overshot, so nothing wraps on the way.
  bool LimitWhileAbove(const Formula& high, const Formula& low, uint64_t margin) {
    Algebra& algebra = *algebra_;
    const Formula fall = algebra.Scale(StepOf(high), -1);
    const Formula rise = StepOf(low);
    const Formula closing = algebra.Add(fall, rise);
    if ((!fall.Is(0) && !rise.Is(0)) || Varies(closing)) return false;
    if (closing.Is(0)) return true;
    const Formula gap = algebra.Plus(algebra.Subtract(high, low), -margin);
    const Formula trips = algebra.Plus(algebra.Quotient(gap, closing), 1);
    limit_ = limit_ ? algebra.Min(*limit_, trips) : trips;
    strides_ |= !closing.Is(1);
    return true;
  }

  Algebra* algebra_;
  SymbolicTape settled_;  // The cells that must hold a certain value already.
  SymbolicTape stepped_;  // One trip, given that they do.
  std::vector<Condition> guards_;
  std::optional<Formula> limit_;
  bool strides_ = false;
  int special_cases_ = 0;
};

// Puts a leap at the front of `body`, along the path that asks for least.
bool PrependLeap(const LoopSite& site, bool must_stride, std::vector<Op>& body) {
  Algebra algebra(site.program.width());
  std::optional<Leap> best;
  for (const Path& path : RepeatingPaths(algebra, site.program, body, site.tested())) {
    std::optional<Leap> leap = Leap::Along(algebra, path);
    if (!leap || (must_stride && !leap->strides())) continue;
    if (!best || leap->demands() < best->demands()) best = std::move(leap);
  }
  std::vector<Op> ops;
  if (!best || !Lower(algebra, best->Assignments(), site.head().source, site.program, ops) ||
      ops.empty() || !MaySpeculate(site.program, ops, site.tested())) {
    return false;
  }
  body.insert(body.begin(), ops.begin(), ops.end());
  site.Record(best->strides() ? Rewrite::kDividingLeap : Rewrite::kCountingLeap);
  return true;
}

bool IsWorthTrying(const LoopSite& site) {
  if (!site.is_loop() || site.ops.size() > kMaxOpsInLeap) return false;
  const LoopCounts* counts = site.context.Observed(site.head().source);
  if (counts != nullptr && (counts->trips_per_entry() < kFewestTripsThatPay ||
                            counts->trips_that_moved > counts->entered)) {
    return false;
  }
  return IsExplorable(site.body(), site.context.profile);
}

}  // namespace

bool RewriteLeap(const LoopSite& site, std::vector<Op>& replacement) {
  if (!IsWorthTrying(site)) return false;
  replacement.assign(site.body().begin(), site.body().end());
  if (!PrependLeap(site, /*must_stride=*/false, replacement)) return false;
  PrependLeap(site, /*must_stride=*/true, replacement);
  replacement.insert(replacement.begin(), site.head());
  replacement.push_back(site.ops.back());
  return true;
}

}  // namespace bfbench
