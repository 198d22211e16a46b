// Loop acceleration (`leap`).
//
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
//
// A loop that does not divide may have several such paths: a comparison counts both operands down
// and then only one, and a wide counter takes another path once its high byte is zero. Their leaps
// are added together. The conditions of two paths exclude each other, and a leap is zero trips long
// unless its path's conditions hold, so at most one of them does anything.
#include <algorithm>

#include "frontend/analysis/cost.h"
#include "frontend/analysis/lowering.h"
#include "frontend/analysis/paths.h"
#include "frontend/passes/passes.h"

namespace bfbench {
namespace {

// A leap costs about as much as two trips.
constexpr double kFewestTripsThatPay = 3;
// A comparison that steers by scanning crosses its two operands and a flag.
constexpr int kMaxScanSteps = 3;
// Each path adds its guards to the cost of every trip that is still made.
constexpr size_t kMaxPaths = 2;
// Code that steers has many paths that go astray, so its search is the slowest. One division or
// comparison fits in this size; a longer loop is searched only in a fragment, which is known to be
// hot.
constexpr size_t kMaxSteeringOps = 32;

class Leap {
 public:
  static std::optional<Leap> Along(Algebra& algebra, const Path& path) {
    Leap leap(algebra);
    if (!leap.FindSteps(path.tape)) return std::nullopt;
    // The first condition is the loop's test on entry, which has just passed.
    for (const Condition& condition : std::span(path.conditions).subspan(1)) {
      const auto is_at_work = [&](int32_t offset) {
        // A cell that is found zero and left zero has only been tested.
        return path.tape.Changes(offset) &&
               !(path.tape.Get(offset).Is(0) && condition.tested == algebra.Cell(offset));
      };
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

  // Whether both are phases of one computation, rather than one of them a way for it to go astray:
  // one counts all the cells that the other does, and neither needs more particular values.
  bool IsPartnerOf(const Leap& other) const {
    return special_cases_ == other.special_cases_ &&
           (CountsAllOf(other) || other.CountsAllOf(*this));
  }

  // Whether the two seem to do the same work on different cells.
  bool IsShiftOf(const Leap& other) const {
    return special_cases_ == other.special_cases_ && !CountsAllOf(other) &&
           stepped_.changes().size() == other.stepped_.changes().size();
  }

  // Adds what the leap does to each cell. Its length is a formula of the cells before any leap.
  void AddTo(SymbolicTape& tape) const {
    Algebra& algebra = *algebra_;
    const Formula trips = Guarded(algebra, guards_, *limit_);
    for (const auto& [offset, next] : stepped_.changes()) {
      const Formula gain = algebra.Product(trips, StepOf(algebra.Cell(offset)));
      tape.Set(offset, algebra.Add(tape.Get(offset), gain));
    }
  }

 private:
  explicit Leap(Algebra& algebra) : algebra_(&algebra), settled_(algebra), stepped_(algebra) {}

  bool CountsAllOf(const Leap& other) const {
    return std::ranges::all_of(other.stepped_.changes(), [&](const Assignment& change) {
      return stepped_.Changes(change.offset);
    });
  }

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

// The leaps that `body` allows, the likeliest to apply first.
std::vector<Leap> FindLeaps(Algebra& algebra, const LoopSite& site, std::span<const Op> body) {
  std::vector<Leap> leaps;
  for (const Path& path :
       RepeatingPaths(algebra, site.program, body, site.tested(), kMaxScanSteps)) {
    if (std::optional<Leap> leap = Leap::Along(algebra, path)) leaps.push_back(*std::move(leap));
  }
  std::ranges::stable_sort(leaps, {}, &Leap::demands);
  return leaps;
}

// `leaps` followed by `body`. Nothing if they do nothing, or cannot be lowered or speculated.
std::optional<std::vector<Op>> WithLeaps(Algebra& algebra, const LoopSite& site,
                                         std::span<const Leap> leaps, std::span<const Op> body) {
  SymbolicTape tape(algebra);
  for (const Leap& leap : leaps) leap.AddTo(tape);
  std::vector<Op> ops;
  if (!Lower(algebra, tape.changes(), site.head().source, site.program, ops) || ops.empty() ||
      !MaySpeculate(site.program, ops, site.tested())) {
    return std::nullopt;
  }
  ops.insert(ops.end(), body.begin(), body.end());
  return ops;
}

// For a body that starts with a leap already.
std::optional<std::vector<Op>> WithDividingLeap(const LoopSite& site, std::span<const Op> body) {
  Algebra algebra(site.program.width());
  const std::vector<Leap> leaps = FindLeaps(algebra, site, body);
  const auto striding = std::ranges::find_if(leaps, &Leap::strides);
  if (striding == leaps.end()) return std::nullopt;
  return WithLeaps(algebra, site, {striding, 1}, body);
}

// A scan that steers always leads to the same cells. One that leads to other cells for each length
// is finding an element of an array, and is seldom as short as the paths that were followed.
bool ScansAnArray(const LoopSite& site, std::span<const Leap> leaps) {
  constexpr int kFewestShifts = 2;  // One alone may be the other arm of an if-else.
  const auto is_shift = [&](const Leap& leap) { return leap.IsShiftOf(leaps.front()); };
  return site.summary.Holds(OpKind::kScan) &&
         std::ranges::count_if(leaps, is_shift) >= kFewestShifts;
}

int64_t Shift(std::span<const Op> ops) {
  int64_t shift = 0;
  for (const Op& op : ops) shift += op.kind == OpKind::kMove ? op.arg : 0;
  return shift;
}

// Why the loop is not worth a search, or nothing.
std::string_view Obstacle(const LoopSite& site) {
  if (site.summary.does_io()) return "does I/O";
  const bool is_long_shot = site.program.starts_on_blank_tape && site.summary.steers();
  if (site.ops.size() > (is_long_shot ? kMaxSteeringOps : kMaxOpsInLeap)) return kTooLong;
  if (site.summary.moves() && !site.summary.steers() && Shift(site.body()) != 0) {
    return "moves the pointer";
  }
  if (const LoopCounts* counts = site.context.Observed(site.head().source)) {
    if (counts->trips_per_entry() < kFewestTripsThatPay) return "makes too few trips";
    if (counts->trips_that_moved > counts->entered) return "moves the pointer";
  }
  return WalksFurther(site.body(), site.context.profile, kMaxScanSteps) ? "holds long walks" : "";
}

}  // namespace

bool RewriteLeap(const LoopSite& site, std::vector<Op>& replacement) {
  if (!site.is_loop()) return false;
  if (const std::string_view obstacle = Obstacle(site); !obstacle.empty())
    return site.Decline(obstacle);
  Algebra algebra(site.program.width());
  std::vector<Leap> leaps = FindLeaps(algebra, site, site.body());
  if (leaps.empty()) return site.Decline("no path through it only counts");
  if (ScansAnArray(site, leaps)) return site.Decline("what it counts lies at the end of a scan");
  std::optional<std::vector<Op>> body = WithLeaps(algebra, site, {leaps.begin(), 1}, site.body());
  if (!body) return site.Decline("its leap is too large or reaches too far");
  site.Record(leaps.front().strides() ? Rewrite::kDividingLeap : Rewrite::kCountingLeap);

  std::optional<std::vector<Op>> better = WithDividingLeap(site, *body);
  if (better) {
    site.Record(Rewrite::kDividingLeap);
  } else {
    const auto strangers = std::remove_if(leaps.begin() + 1, leaps.end(), [&](const Leap& leap) {
      return !leap.IsPartnerOf(leaps.front());
    });
    const size_t count = std::min<size_t>(strangers - leaps.begin(), kMaxPaths);
    if (count > 1) better = WithLeaps(algebra, site, {leaps.begin(), count}, site.body());
    if (better) site.Record(Rewrite::kManyPathLeap);
  }
  site.context.ExpectFewTrips(site.head().source);
  replacement = *std::move(better ? better : body);
  replacement.insert(replacement.begin(), site.head());
  replacement.push_back(site.ops.back());
  return true;
}

}  // namespace bfbench
