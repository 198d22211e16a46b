#include "backends/tiered/hot_loops.h"

#include <algorithm>
#include <cmath>

#include "backends/memoizer/candidate.h"
#include "frontend/passes/pipeline.h"

namespace bfbench {

void HotLoops::AddSite(int32_t index, Machine& machine) {
  machine.Uninterrupted([&] {
    const Op& op = program_.ops[index];
    Site& site = sites_.Add(index);
    site.constants = SpeculatedConstants(program_, op);
    site.op_count = op.opens() ? op.arg - index : 0;
    policy_.Watch(site);
    return absl::OkStatus();
  });
}

absl::Status HotLoops::Review(int32_t index, uint64_t clock) {
  const ScopedActivity activity(options_.journal, Activity::kCompiling);
  Site& site = *sites_.At(index);
  if (!policy_.IsWorthCutting(site, clock)) return absl::OkStatus();
  Fragment fragment = CutFragment(program_, sites_, index, options_.warm_up);
  SharedCode* shared = cache_.SharedBy(fragment);
  if (!policy_.IsWorthCompiling(site, fragment, shared)) return absl::OkStatus();

  site.usual_trips = std::max<int64_t>(std::llround(site.counts.trips_per_entry()), 1);
  if (shared == nullptr) shared = &cache_.Unshared();
  if (!shared->code) {
    if (absl::Status status = Compile(index, fragment, *shared); !status.ok()) return status;
  }
  site.code = &*shared->code;
  site.exits = std::move(fragment.exits);
  TryMemoizing(index, shared->cycles_per_trip);
  return absl::OkStatus();
}

absl::Status HotLoops::Compile(int32_t index, Fragment& fragment, SharedCode& shared) const {
  std::vector<RewriteRecord> log;
  const PassContext context = {options_.passes, options_.rewrites, &fragment.profile, &log};
  for (const Op& op : fragment.program.ops) {
    if (op.kind == OpKind::kExit && fragment.exits[op.arg].disproved != nullptr) {
      context.Record(Rewrite::kValueAssumed, op.source);
    }
  }
  Optimize(fragment.program, context);
  // Between the trips of a fused loop the tape is in no state that the interpreter could go on
  // from.
  for (const auto [rewrite, source] : log) {
    if (rewrite == Rewrite::kWalksFused) fragment.fuel_exits.erase(source);
  }
  if (StrideToMemoize(index) != 0) {
    shared.cycles_per_trip =
        memoizer::CyclesPerTrip(fragment.program, fragment.profile, sites_.At(index)->counts);
  }
  absl::StatusOr<NativeCode> code =
      NativeCode::Generate(std::move(fragment.program), options_, context, fragment.fuel_exits);
  if (!code.ok()) return code.status();
  shared.code = *std::move(code);
  return absl::OkStatus();
}

int32_t HotLoops::StrideToMemoize(int32_t index) const {
  if (!options_.passes.Has(Pass::kMemoize)) return 0;
  return memoizer::StrideOfCandidate(program_, index, sites_.At(index)->counts, options_.warm_up);
}

void HotLoops::TryMemoizing(int32_t index, int32_t cycles_per_trip) {
  // Each table may take two megabytes.
  constexpr int kMaxMemoizers = 16;
  Site& site = *sites_.At(index);
  if (cycles_per_trip == 0 || site.memoizer != nullptr || memoizers_ == kMaxMemoizers) return;
  const int32_t stride = StrideToMemoize(index);
  if (stride == 0) return;
  const memoizer::Policy policy(std::abs(stride) * program_.width().bytes(), cycles_per_trip);
  site.memoizer = std::make_unique<memoizer::Memoizer>(program_, options_, index, stride, policy);
  ++memoizers_;
  options_.context().Record(Rewrite::kLoopMemoized, program_.ops[index].source);
}

void HotLoops::StopMemoizing(Site& site) {
  site.memoizer.reset();
  --memoizers_;
}

// Old counts keep a little weight, so that a loop which was ever entered is not left out.
void HotLoops::ProfileAfresh() {
  constexpr uint64_t kFading = 8;
  options_.context().Record(Rewrite::kProfileRenewed, 0);
  cache_.StopSharing();
  for (Site& site : sites_.all()) {
    LoopCounts& counts = site.counts;
    for (uint64_t* count :
         {&counts.reached, &counts.entered, &counts.trips, &counts.trips_that_moved}) {
      *count = (*count + kFading - 1) / kFading;
    }
    site.code = nullptr;
    site.compilations = 0;
    policy_.Watch(site);
  }
}

}  // namespace bfbench
