#include "frontend/analysis/paths.h"

#include <algorithm>

namespace bfbench {
namespace {

// A search may do this many times the work of going through every op once.
constexpr int kEffort = 16;
// After this many trips a loop is taken to end. Inner loops of the idioms make no more, and each
// further trip would multiply the paths.
constexpr int kMaxTripsInPlace = 3;
constexpr int kMaxTripsMoving = 1;
// A loop that is known to go on is followed this far before the path is given up.
constexpr int kMaxTrips = 4;

// Walks the body again and again. Each walk repeats the choices of the one before up to its last
// untried alternative, which makes for a depth-first search with no state to save.
class Explorer {
 public:
  Explorer(Algebra& algebra, const Program& program, std::span<const Op> body, int max_scan_steps)
      : algebra_(algebra),
        program_(program),
        ops_(body.begin(), body.end()),
        max_scan_steps_(max_scan_steps) {
    LinkBrackets(ops_);
    for (const Op& op : ops_) steps_left_ += kEffort * StepsIn(op);
  }

  // With `repeats_on`, only for paths that come back to that cell and find it nonzero again.
  std::vector<Path> Explore(const SymbolicTape& start, std::optional<int32_t> repeats_on) {
    const auto goes_round = [&] {
      return !repeats_on || (pointer_ == 0 && Assume(path_.tape.Get(*repeats_on), false));
    };
    std::vector<Path> paths;
    do {
      path_ = {{}, start};
      choices_made_ = 0;
      pointer_ = 0;
      if (goes_round() && Walk() && goes_round()) {
        paths.push_back({std::move(path_.conditions), path_.tape, pointer_});
      }
      while (!choices_.empty() && choices_.back()) choices_.pop_back();
      if (!choices_.empty()) choices_.back() = true;
    } while (!choices_.empty() && !exhausted());
    return paths;
  }

 private:
  struct OpenLoop {
    int32_t pointer;
    int trips;
  };

  int64_t StepsIn(const Op& op) const {
    return op.kind == OpKind::kUpdate ? std::ssize(program_.updates[op.arg].nodes) : 1;
  }

  bool exhausted() const { return steps_left_ < 0 || algebra_.exhausted(); }

  // False when the path is given up.
  bool Walk() {
    std::vector<OpenLoop> loops;
    for (size_t index = 0; index < ops_.size(); ++index) {
      if (exhausted() || std::abs(pointer_) > kMaxSpeculation) return false;
      const Op op = ops_[index].Shifted(pointer_);
      steps_left_ -= StepsIn(op);
      if (op.is_arithmetic()) {
        path_.tape.Run(program_, op, [this](const auto&... parts) { return MakeNode(parts...); });
      } else if (op.kind == OpKind::kMove) {
        pointer_ += op.arg;
      } else if (op.opens()) {
        if (CellIsZero(op.offset)) {
          index = op.arg;
        } else if (op.kind == OpKind::kLoop) {
          loops.push_back({pointer_, 0});
        }
      } else if (op.kind == OpKind::kEndLoop) {
        const int limit = loops.back().pointer == pointer_ ? kMaxTripsInPlace : kMaxTripsMoving;
        const bool gives_up = ++loops.back().trips >= limit;
        if (gives_up && !Assume(path_.tape.Get(op.offset), true) &&
            loops.back().trips > kMaxTrips) {
          return false;
        }
        if (CellIsZero(op.offset)) {
          loops.pop_back();
        } else {
          index = op.arg;
        }
      } else if (op.kind == OpKind::kScan) {
        if (!Scan(ops_[index])) return false;
      } else if (op.kind == OpKind::kExit) {
        if (!Assume(DistanceFromValue(ops_[index]), /*is_zero=*/true)) return false;
      }
    }
    return true;
  }

  bool Scan(const Op& op) {
    for (int step = 0; step < max_scan_steps_; ++step, pointer_ += op.arg) {
      if (IsZero(DistanceFromValue(op))) return true;
    }
    return Assume(DistanceFromValue(op), /*is_zero=*/true);
  }

  Formula DistanceFromValue(const Op& op) const {
    return algebra_.Plus(path_.tape.Get(pointer_ + op.offset), -int64_t{op.value});
  }

  Formula MakeNode(const Node& node, const Formula& a, const Formula& b, const Formula& c) {
    switch (node.kind) {
      // A choice with 0 on one side is often a guard, and more happens where it holds.
      case NodeKind::kSelect: return IsZero(a, /*try_zero_first=*/b.Is(0)) ? c : b;
      case NodeKind::kLess: return algebra_.Constant(IsLess(a, b) ? 1 : 0);
      case NodeKind::kMin: return !IsLess(a, b) ? b : b.Is(1) ? Formula{} : a;
      default: return algebra_.Make(node.kind, a, b, c, node.constant);
    }
  }

  bool IsLess(const Formula& a, const Formula& b) {
    if (b.Is(1)) return IsZero(a);
    return a.Is(0) ? !IsZero(b) : !IsZero(algebra_.Less(a, b));
  }

  bool CellIsZero(int32_t offset) {
    const bool is_zero = IsZero(path_.tape.Get(offset));
    // A cell that has changed is better known as 0 than by its formula.
    if (is_zero && path_.tape.Changes(offset)) path_.tape.Set(offset, {});
    return is_zero;
  }

  bool IsZero(const Formula& tested, bool try_zero_first = false) {
    if (const std::optional<bool> known = KnownZero(tested)) return *known;
    if (choices_made_ == choices_.size()) choices_.push_back(false);
    const bool is_zero = choices_[choices_made_++] != try_zero_first;
    path_.conditions.push_back({algebra_.WithoutSign(tested), is_zero});
    return is_zero;
  }

  // Takes one side of a test without trying the other. False if that side cannot be.
  bool Assume(const Formula& tested, bool is_zero) {
    if (const std::optional<bool> known = KnownZero(tested)) return *known == is_zero;
    path_.conditions.push_back({algebra_.WithoutSign(tested), is_zero});
    return true;
  }

  std::optional<bool> KnownZero(const Formula& signed_tested) const {
    if (signed_tested.is_constant()) return signed_tested.constant == 0;
    const Formula tested = algebra_.WithoutSign(signed_tested);
    for (const Condition& condition : path_.conditions) {
      if (condition.tested.terms != tested.terms) continue;
      if (condition.tested.constant == tested.constant) return condition.is_zero;
      if (condition.is_zero) return false;
    }
    return std::nullopt;
  }

  Algebra& algebra_;
  const Program& program_;
  std::vector<Op> ops_;
  int max_scan_steps_;
  int64_t steps_left_ = 0;
  std::vector<bool> choices_;  // Whether each open test is on its second outcome.

  // Of the current walk.
  Path path_ = {{}, SymbolicTape(algebra_)};
  size_t choices_made_ = 0;
  int32_t pointer_ = 0;
};

}  // namespace

Formula Guarded(Algebra& algebra, std::span<const Condition> guards, Formula value) {
  for (const auto& [tested, is_zero] : guards) {
    value = is_zero ? algebra.Select(tested, {}, value) : algebra.Select(tested, value, {});
  }
  return value;
}

bool WalksFurther(std::span<const Op> ops, const LoopProfile* profile, int steps) {
  return profile != nullptr && std::ranges::any_of(ops, [&](const Op& op) {
           if (!op.opens() && op.kind != OpKind::kScan) return false;
           const LoopCounts* counts = Observed(profile, op.source);
           return counts != nullptr && counts->trips_that_moved > steps * counts->entered;
         });
}

std::vector<Path> AllPaths(Algebra& algebra, const Program& program, std::span<const Op> ops,
                           const SymbolicTape& start, int max_scan_steps) {
  return Explorer(algebra, program, ops, max_scan_steps).Explore(start, std::nullopt);
}

std::vector<Path> RepeatingPaths(Algebra& algebra, const Program& program, std::span<const Op> body,
                                 int32_t tested, int max_scan_steps) {
  return Explorer(algebra, program, body, max_scan_steps).Explore(SymbolicTape(algebra), tested);
}

}  // namespace bfbench
