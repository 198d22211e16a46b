#include "backends/tiered/fragment.h"

#include <algorithm>
#include <span>

#include "frontend/analysis/paths.h"
#include "frontend/excerpt.h"

namespace bfbench {
namespace {

class Cutter {
 public:
  Cutter(const Program& program, const Sites& sites, double warm_up)
      : program_(program), sites_(sites), warm_up_(warm_up) {}

  Fragment Cut(int32_t root) && {
    std::vector<Update> updates;
    for (int32_t index = root; index <= program_.ops[root].arg; ++index) {
      Op op = program_.ops[index];
      if (op.kind == OpKind::kUpdate) {
        updates.push_back(program_.updates[op.arg]);
        op.arg = static_cast<int32_t>(updates.size()) - 1;
      } else if (index != root && IsWorthLeavingOut(index)) {
        const int32_t exit = AddExit({index, op.offset});
        if (op.opens()) index = op.arg;
        op.kind = OpKind::kExit;
        op.arg = exit;
      } else if (const Site* site = sites_.At(index)) {
        fragment_.profile.emplace(uint32_t{op.source}, site->counts);
      }
      ops_.push_back(op);
      if (op.kind == OpKind::kLoop && HoldsLoopsOrScans(index)) {
        fragment_.fuel_exits.emplace(uint32_t{op.source}, AddExit({index + 1, op.offset}));
      }
      if (op.opens() && IsWorthSpeculating(index)) Speculate(index);
    }
    fragment_.program = Excerpt(program_, std::move(ops_));
    fragment_.program.updates = std::move(updates);
    return std::move(fragment_);
  }

 private:
  std::span<const Op> BodyOf(int32_t index) const {
    return {&program_.ops[index + 1], &program_.ops[program_.ops[index].arg]};
  }

  int32_t AddExit(const Resumption& resumption) {
    fragment_.exits.push_back(resumption);
    return static_cast<int32_t>(fragment_.exits.size()) - 1;
  }

  // An innermost loop is too tight to spend fuel.
  bool HoldsLoopsOrScans(int32_t index) const {
    return std::ranges::any_of(BodyOf(index),
                               [](const Op& op) { return op.opens() || op.kind == OpKind::kScan; });
  }

  // A loop that has never been entered becomes an exit. That saves compiling it, and what it might
  // do to the pointer and the cells no longer hides what the rest does. A small sum is no such
  // burden, while an exit in its place would keep the loop around it from being summarised. A
  // memoised loop is left out too, as only the interpreter can call its table.
  bool IsWorthLeavingOut(int32_t index) const {
    constexpr size_t kSmallSum = 24;
    const Site* site = sites_.At(index);
    if (site == nullptr) return false;
    if (site->memoizer != nullptr) return true;
    if (site->counts.entered > 0) return false;
    if (program_.ops[index].kind == OpKind::kScan || BodyOf(index).size() >= kSmallSum) return true;
    return !std::ranges::all_of(BodyOf(index), [](const Op& inner) {
      return inner.is_arithmetic() || inner.opens() || inner.closes();
    });
  }

  // Checks cost a little on every trip. Among branches they pay only by letting `straighten` remove
  // those, which takes an inner loop that comes back to where it began.
  bool IsWorthSpeculating(int32_t index) const {
    // Fewer trips are too little evidence, and shorter runs of them do not repay the checks.
    constexpr double kFewestTrips = 100;
    constexpr double kFewestTripsPerEntry = 4;
    const Site* site = sites_.At(index);
    if (site == nullptr || site->constants.cells().empty() ||
        static_cast<double>(site->counts.trips) < warm_up_ * kFewestTrips ||
        site->counts.trips_per_entry() < std::min(warm_up_, 1.0) * kFewestTripsPerEntry) {
      return false;
    }
    bool may_straighten = false;
    for (const Op& op : BodyOf(index)) {
      const auto inner_index = static_cast<int32_t>(&op - program_.ops.data());
      const Site* inner = sites_.At(inner_index);
      if (inner == nullptr || inner->counts.entered == 0) continue;
      if (inner->counts.trips_that_moved > 2 * inner->counts.entered) return false;
      may_straighten |=
          op.opens() && inner->counts.trips_that_moved == 0 && Steers(BodyOf(inner_index));
    }
    return may_straighten || !Steers(BodyOf(index));
  }

  void Speculate(int32_t index) {
    SpeculatedConstants& constants = sites_.At(index)->constants;
    for (const auto [offset, value] : constants.cells()) {
      ops_.push_back(Op{OpKind::kExit, program_.ops[index].source, offset,
                        AddExit({index + 1, offset, &constants}), value});
    }
  }

  const Program& program_;
  const Sites& sites_;
  double warm_up_;
  std::vector<Op> ops_;
  Fragment fragment_;
};

}  // namespace

Fragment CutFragment(const Program& program, const Sites& sites, int32_t root, double warm_up) {
  return Cutter(program, sites, warm_up).Cut(root);
}

}  // namespace bfbench
