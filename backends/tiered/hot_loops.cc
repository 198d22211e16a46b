#include "backends/tiered/hot_loops.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "frontend/analysis/paths.h"
#include "frontend/passes/pipeline.h"

namespace bfbench {
namespace {

// In interpreted ops.
constexpr double kCostPerCompilation = 20'000;
constexpr double kCostPerOp = 400;
constexpr double kCostPerReview = 1000;
constexpr double kCostPerReviewedOp = 30;
constexpr double kLeastWorkPerCall = 20;

constexpr int32_t kMaxOpsInTwins = 256;

}  // namespace

HotLoops::HotLoops(Program program, const Options& options)
    : program_(std::move(program)),
      options_(options),
      site_of_op_(static_cast<Site**>(std::calloc(program_.ops.size() + 1, sizeof(void*))),
                  std::free) {
  if (site_of_op_ == nullptr) throw std::bad_alloc();
}

void HotLoops::AddSite(int32_t index, Machine& machine) {
  machine.Uninterrupted([&] {
    const Op& op = program_.ops[index];
    const int32_t size = op.opens() ? op.arg - index : 0;
    Site* site = site_of_op_[index] = &sites_.emplace_back();
    site->steady = SteadyCells(program_, op);
    site->work_awaited = site->work_until_review =
        size <= kMaxOpsInTwins ? Scaled(kCostPerReview + kCostPerReviewedOp * size)
                               : CostOfCompiling(0);
    return absl::OkStatus();
  });
}

int64_t HotLoops::Scaled(double work) const {
  constexpr double kForEver = 1e15;
  return static_cast<int64_t>(std::min(options_.warm_up * work, kForEver));
}

int64_t HotLoops::CostOfCompiling(size_t ops) const {
  return Scaled(kCostPerCompilation + kCostPerOp * static_cast<double>(ops));
}

absl::Status HotLoops::Review(int32_t index, uint64_t clock) {
  Site& site = *site_of_op_[index];
  // The work of a loop is also that of every loop around it, but it can be spent only once.
  if (const int64_t debt = work_spent_ / 2 - static_cast<int64_t>(clock); debt > 0) {
    site.work_awaited += debt - site.work_until_review;
    site.work_until_review = debt;
    return absl::OkStatus();
  }
  const auto wait = [&](int64_t work) {
    site.work_awaited = site.work_until_review = work;
    return absl::OkStatus();
  };
  const int64_t new_work = site.work_awaited - site.work_until_review;
  site.work_done += new_work;
  // Calling so little code would cost as much as interpreting it.
  if (site.code == nullptr &&
      site.work_done < Scaled(kLeastWorkPerCall * static_cast<double>(site.counts.entered))) {
    return wait(site.work_done + 1);
  }

  Fragment fragment = Cut(index);
  const size_t size = fragment.program.ops.size();
  work_spent_ += Scaled(kCostPerReviewedOp * static_cast<double>(size));
  Twins* twins = size <= kMaxOpsInTwins ? &twins_.Of(fragment.program, fragment.profile) : nullptr;
  const int64_t cost = CostOfCompiling(EffortOfOptimizing(fragment.program, fragment.profile));
  if (twins == nullptr || !twins->code) {
    const int64_t done = std::max(site.work_done, twins == nullptr ? 0 : twins->work += new_work);
    // Each time that the profile turns out wrong, the next one is watched for longer.
    const int64_t due = cost << std::min(site.compilations, 8);
    // A twin may pay the rest in the meantime.
    if (done < due)
      return wait(twins == nullptr ? due - done : std::min(due - done, 2 * site.work_done + 1));

    absl::StatusOr<NativeCode> code = Compile(fragment);
    if (!code.ok()) return code.status();
    if (twins == nullptr) twins = &twins_.Single();
    twins->code = *std::move(code);
    work_spent_ += cost;
  }
  site.code = &*twins->code;
  site.exits = std::move(fragment.exits);
  ++site.compilations;
  site.usual_trips = std::max<int64_t>(std::llround(site.counts.trips_per_entry()), 1);
  site.work_done = 0;
  return wait(cost + 1);
}

absl::StatusOr<NativeCode> HotLoops::Compile(Fragment& fragment) const {
  const PassContext context = {options_.passes, options_.rewrites, &fragment.profile};
  for (const Op& op : fragment.program.ops) {
    if (op.kind == OpKind::kExit && fragment.exits[op.arg].disproved != nullptr) {
      context.Record(Rewrite::kValueAssumed, op.source);
    }
  }
  Optimize(fragment.program, context);
  return NativeCode::Generate(fragment.program, options_, context);
}

// A loop that has never been entered becomes an exit. That saves compiling it, and what it might do
// to the pointer and the cells no longer hides what the rest does. A small sum is no such burden,
// while an exit in its place would keep the loop around it from being summarised.
bool HotLoops::IsWorthLeavingOut(int32_t index) const {
  constexpr int32_t kSmallLoop = 24;
  const Op& op = program_.ops[index];
  const Site* site = site_of_op_[index];
  if (site == nullptr || site->counts.entered > 0) return false;
  if (op.kind == OpKind::kScan || op.arg - index > kSmallLoop) return true;
  return !std::ranges::all_of(std::span(&op, &program_.ops[op.arg]), [](const Op& inner) {
    return inner.is_arithmetic() || inner.opens() || inner.closes();
  });
}

// Checks cost a little on every trip. Among branches they pay only by letting `straighten` remove
// those, which takes an inner loop that comes back to where it began.
bool HotLoops::IsWorthAssumingValues(int32_t index) const {
  constexpr double kFewestTrips = 100;
  constexpr double kFewestTripsPerEntry = 4;
  const Site* site = site_of_op_[index];
  if (site == nullptr || site->steady.cells().empty() ||
      static_cast<double>(site->counts.trips) < options_.warm_up * kFewestTrips ||
      site->counts.trips_per_entry() < std::min(options_.warm_up, 1.0) * kFewestTripsPerEntry) {
    return false;
  }
  const std::span<const Op> body(&program_.ops[index + 1], &program_.ops[program_.ops[index].arg]);
  bool may_straighten = false;
  for (const Op& op : body) {
    const Site* inner = site_of_op_[&op - program_.ops.data()];
    if (inner == nullptr || inner->counts.entered == 0) continue;
    if (inner->counts.trips_that_moved > 2 * inner->counts.entered) return false;
    may_straighten |= op.opens() && inner->counts.trips_that_moved == 0 &&
                      Steers({&op + 1, &program_.ops[op.arg]});
  }
  return may_straighten || !Steers(body);
}

void HotLoops::AssumeValues(int32_t index, Fragment& fragment) const {
  SteadyCells& steady = site_of_op_[index]->steady;
  for (const auto [offset, value] : steady.cells()) {
    const auto exit = static_cast<int32_t>(fragment.exits.size());
    fragment.exits.push_back({index + 1, offset, &steady});
    fragment.program.ops.push_back(
        Op{OpKind::kExit, program_.ops[index].source, offset, exit, value});
  }
}

// The fragment's pointer is at the cell that the loop tests, wherever in the program that is.
HotLoops::Fragment HotLoops::Cut(int32_t index) const {
  Fragment fragment = {
      {program_.dialect, {}, {}, program_.reach, /*starts_on_blank_tape=*/false}, {}, {}};
  const int32_t root = index;
  for (const int32_t last = program_.ops[root].arg; index <= last; ++index) {
    Op op = program_.ops[index];
    if (op.kind == OpKind::kUpdate) {
      fragment.program.updates.push_back(program_.updates[op.arg]);
      op.arg = static_cast<int32_t>(fragment.program.updates.size()) - 1;
    } else if (index != root && IsWorthLeavingOut(index)) {
      fragment.exits.push_back({index, op.offset});
      if (op.opens()) index = op.arg;
      op.kind = OpKind::kExit;
      op.arg = static_cast<int32_t>(fragment.exits.size()) - 1;
    } else if (site_of_op_[index] != nullptr) {
      fragment.profile.emplace(uint32_t{op.source}, site_of_op_[index]->counts);
    }
    fragment.program.ops.push_back(op);
    if (op.opens() && IsWorthAssumingValues(index)) AssumeValues(index, fragment);
  }
  for (Op& op : fragment.program.ops) op.Shift(-program_.ops[root].offset);
  LinkBrackets(fragment.program.ops);
  return fragment;
}

}  // namespace bfbench
