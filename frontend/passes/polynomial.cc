// A counting loop whose body is arithmetic, such as one that multiplies two cells by adding one of
// them through a temporary, becomes a formula of its number of trips.
//
// The body is run once on formulas. The counter must change by an odd constant, which gives the
// number of trips as in `multiply`. Every other cell that changes must be one of these:
//
//   settled     set to a constant. It has that value from the second trip on, so the first trip is
//               kept as it is, and the rest are summarised knowing the value.
//   stepping    gains the same amount on each trip: n * amount in all.
//   summing     gains an amount that is linear in the trip number: an arithmetic series.
//   overwritten set without regard to itself, and read by nothing: only the last trip counts.
//
// A cell that flips between two values, as in a loop that halves, is none of these. But a pair of
// trips leaves it alone, so the pairs are summarised, and one more trip follows if the number is
// odd.
#include <algorithm>
#include <limits>

#include "frontend/analysis/cost.h"
#include "frontend/analysis/lowering.h"
#include "frontend/hash_map.h"
#include "frontend/passes/passes.h"

namespace bfbench {
namespace {

// Stands for the trip number in a formula. No op can name this cell.
constexpr int32_t kTripNumber = std::numeric_limits<int32_t>::max();

// What many trips do, given what one does.
class Repetition {
 public:
  Repetition(Algebra& algebra, const SymbolicTape& trip) : algebra_(algebra), trip_(trip) {
    for (const Assignment& change : trip.changes()) {
      if (!Uses(Gain(change), [&](int32_t offset) { return trip.Changes(offset); })) {
        steps_.emplace(change.offset, Gain(change));
      }
    }
  }

  bool has_series() const { return has_series_; }

  // The number of trips after which cell[counter] is zero.
  std::optional<Formula> Trips(int32_t counter) {
    const auto step = steps_.find(counter);
    if (step == steps_.end() || !step->second.is_constant() || step->second.constant % 2 == 0) {
      return std::nullopt;
    }
    return algebra_.Scale(algebra_.Cell(counter), algebra_.width().Inverse(-step->second.constant));
  }

  // Why there is no such number.
  std::string_view WhyNoTrips(int32_t counter) const {
    if (!trip_.Changes(counter)) return "its counter never changes";
    const auto step = steps_.find(counter);
    return step != steps_.end() && step->second.is_constant()
               ? "its counter's step is even"
               : "its counter's step is not constant";
  }

  // Each cell after that many trips, as a formula of the cells before them.
  std::optional<SymbolicTape> After(const Formula& trips) {
    SymbolicTape end(algebra_);
    for (const Assignment& change : trip_.changes()) {
      const std::optional<Formula> value = ValueAfter(trips, change);
      if (!value || algebra_.exhausted()) return std::nullopt;
      end.Set(change.offset, *value);
    }
    return end;
  }

 private:
  std::optional<Formula> ValueAfter(const Formula& trips, const Assignment& change) {
    const Formula start = algebra_.Cell(change.offset);
    if (steps_.contains(change.offset)) return AfterSteps(start, trips);
    if (IsPredictable(change.value)) {
      return algebra_.Select(trips, AfterSteps(change.value, algebra_.Plus(trips, -1)), start);
    }

    const Formula first = Gain(change);
    if (!IsPredictable(first)) return std::nullopt;
    const Formula growth = algebra_.Subtract(AfterSteps(first, algebra_.Constant(1)), first);
    const Formula number = algebra_.Cell(kTripNumber);
    if (AfterSteps(first, number) != algebra_.Add(first, algebra_.Product(number, growth))) {
      return std::nullopt;
    }
    has_series_ = true;
    return algebra_.Add(start, algebra_.Add(algebra_.Product(trips, first),
                                            algebra_.Product(SumBelow(trips), growth)));
  }

  bool Uses(const Formula& formula, absl::FunctionRef<bool(int32_t)> wanted) const {
    return algebra_.UsesCell(formula, wanted);
  }

  Formula Gain(const Assignment& change) const {
    return algebra_.Subtract(change.value, algebra_.Cell(change.offset));
  }

  // Whether it uses only cells that step or stay.
  bool IsPredictable(const Formula& formula) const {
    return !Uses(formula,
                 [&](int32_t offset) { return trip_.Changes(offset) && !steps_.contains(offset); });
  }

  Formula AfterSteps(const Formula& formula, const Formula& trips) {
    return algebra_.ReplaceCells(formula, [&](int32_t offset) -> std::optional<Formula> {
      const auto step = steps_.find(offset);
      if (step == steps_.end()) return std::nullopt;
      return algebra_.Add(algebra_.Cell(offset), algebra_.Product(trips, step->second));
    });
  }

  // n * (n - 1) / 2, halving whichever factor is even, since the product may wrap.
  Formula SumBelow(const Formula& n) {
    const Formula half = algebra_.Quotient(n, algebra_.Constant(2));
    const Formula parity = algebra_.AddScaled(n, half, -2);
    return algebra_.Product(half, algebra_.Add(algebra_.Plus(n, -1), parity));
  }

  Algebra& algebra_;
  const SymbolicTape& trip_;
  HashMap<int32_t, Formula> steps_;
  bool has_series_ = false;
};

std::optional<SymbolicTape> AfterPairs(Algebra& algebra, const SymbolicTape& trip,
                                       const Formula& trips) {
  const SymbolicTape pair = trip.Then(trip);
  if (pair.changes().size() >= trip.changes().size()) return std::nullopt;
  const Formula pairs = algebra.Quotient(trips, algebra.Constant(2));
  const std::optional<SymbolicTape> even = Repetition(algebra, pair).After(pairs);
  if (!even) return std::nullopt;
  SymbolicTape end = even->Then(trip);
  end.MergeIf(algebra.AddScaled(trips, pairs, -2), *even);
  return end;
}

// What keeps the body from being run on formulas, or nothing.
std::string_view Obstacle(const LoopSite& site) {
  if (site.summary.does_io()) return "does I/O";
  if (site.summary.Holds(OpKind::kLoop)) return "holds loops that stayed";
  if (site.summary.Holds(OpKind::kScan)) return "holds a scan";
  if (site.summary.moves()) return "moves the pointer";
  if (site.summary.Holds(OpKind::kExit)) return "holds an exit";
  return site.ops.size() > kMaxOpsInClosedForm ? kTooLong : "";
}

}  // namespace

bool RewritePolynomial(const LoopSite& site, std::vector<Op>& replacement) {
  if (!site.is_loop()) return false;
  if (const std::string_view obstacle = Obstacle(site); !obstacle.empty())
    return site.Decline(obstacle);
  Algebra algebra(site.program.width());
  SymbolicTape first_trip(algebra);
  if (!first_trip.RunAll(site.program, site.body())) return site.Decline(kTooComplex);

  SymbolicTape settled(algebra);
  SymbolicTape later_trip(algebra);
  for (const auto& [offset, value] : first_trip.changes()) {
    if (value.is_constant()) settled.Set(offset, value);
  }
  for (const auto& [offset, value] : first_trip.changes()) {
    if (!value.is_constant()) later_trip.Set(offset, settled.Evaluate(value));
  }
  const bool peeled = !settled.changes().empty();
  const SymbolicTape start = peeled ? first_trip : SymbolicTape(algebra);

  Repetition repetition(algebra, later_trip);
  const std::optional<Formula> trips = repetition.Trips(site.tested());
  if (!trips) {
    return site.Decline(settled.Changes(site.tested()) ? "its counter is set to a constant"
                                                       : repetition.WhyNoTrips(site.tested()));
  }
  std::optional<SymbolicTape> later_trips = repetition.After(*trips);
  const bool alternates = !later_trips;
  if (alternates) later_trips = AfterPairs(algebra, later_trip, *trips);
  if (!later_trips) return site.Decline("a cell in it has no closed form");
  later_trips->Set(site.tested(), {});
  const SymbolicTape end = start.Then(*later_trips);
  if (!Lower(algebra, end.changes(), site.head().source, site.program, replacement)) {
    return site.Decline(kTooComplex);
  }

  // What was under an inner if may be touched only if it is near.
  const bool near = MaySpeculate(site.program, replacement, site.tested());
  if (!near && site.summary.Holds(OpKind::kIf)) return site.Decline(kTooFar);
  if (peeled || !near) site.WrapInIf(replacement);
  site.Record(peeled ? Rewrite::kPeeledCountingLoop : Rewrite::kCountingLoop);
  if (alternates || repetition.has_series()) {
    site.Record(alternates ? Rewrite::kAlternatingLoop : Rewrite::kTriangularSum);
  }
  return true;
}

}  // namespace bfbench
