#include "backends/tiered/hot_loops.h"

#include <algorithm>
#include <span>

#include "frontend/passes/pipeline.h"

namespace bfbench {
namespace {

// In interpreted ops.
constexpr double kCostPerCompilation = 8000;
constexpr double kCostPerOp = 300;

// The size of a fragment, with extra for small loops that stay in place: the passes search those
// path by path.
size_t Effort(const Program& program, const LoopProfile& profile) {
  constexpr ptrdiff_t kSmallLoop = 160;
  constexpr size_t kSearchEffort = 6;
  size_t effort = program.ops.size();
  for (const Op& op : program.ops) {
    if (op.kind != OpKind::kLoop) continue;
    const auto counts = profile.find(uint32_t{op.source});
    const ptrdiff_t size = &program.ops[op.arg] - &op;
    if (size <= kSmallLoop && counts != profile.end() && counts->second.trips_that_moved == 0 &&
        counts->second.trips_per_entry() > 1) {
      effort += kSearchEffort * size;
    }
  }
  return effort;
}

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
    Site* site = site_of_op_[index] = &sites_.emplace_back();
    site->work_reviewed = site->work_until_review = CostOfCompiling(0);
    return absl::OkStatus();
  });
}

int64_t HotLoops::CostOfCompiling(size_t ops) const {
  return static_cast<int64_t>(options_.warm_up *
                              (kCostPerCompilation + kCostPerOp * static_cast<double>(ops)));
}

absl::Status HotLoops::Review(int32_t index, uint64_t clock) {
  Site& site = *site_of_op_[index];
  const auto wait = [&](int64_t work) {
    site.work_reviewed += work - site.work_until_review;
    site.work_until_review = work;
    return absl::OkStatus();
  };
  // The work of a loop is also that of every loop around it, but it can be spent only once.
  if (work_spent_ > 2 * clock) return wait(static_cast<int64_t>(work_spent_ / 2 - clock));

  Fragment fragment = Cut(index);
  const size_t size = fragment.program.ops.size();
  work_spent_ += static_cast<uint64_t>(options_.warm_up * static_cast<double>(size));
  const int64_t cost = CostOfCompiling(Effort(fragment.program, fragment.profile));
  // Each time that the profile turns out wrong, the next one is watched for longer.
  const int64_t due = cost << std::min(site.compilations, 8);
  const int64_t done = static_cast<int64_t>(site.work_reviewed) - site.work_until_review;
  if (done < due) return wait(due - done);

  const PassContext context = {options_.passes, options_.rewrites, &fragment.profile};
  Optimize(fragment.program, context);
  absl::StatusOr<NativeCode> code = NativeCode::Generate(fragment.program, options_, context);
  if (!code.ok()) return code.status();
  site.compiled =
      std::make_unique<CompiledLoop>(CompiledLoop{*std::move(code), std::move(fragment.exits)});
  ++site.compilations;
  site.usual_trips = site.counts.trips / std::max<uint64_t>(site.counts.entered, 1);
  site.work_reviewed = site.work_until_review = cost + 1;
  work_spent_ += cost;
  return absl::OkStatus();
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
  }
  LinkBrackets(fragment.program.ops);
  return fragment;
}

}  // namespace bfbench
