#include "backends/tiered/policy.h"

#include <algorithm>

#include "frontend/passes/pipeline.h"

namespace bfbench {
namespace {

// Each estimates the time of that step over the time of interpreting one op.
constexpr double kCostPerCompilation = 25'000;
constexpr double kCostPerCompiledOp = 500;
constexpr double kCostPerReview = 1000;
constexpr double kCostPerReviewedOp = 30;
constexpr double kCostOfCallingCode = 20;

// The wait doubles with each profile that turns out wrong, up to this many times.
constexpr int kMaxDoublings = 8;

// Both return false, for the step that says no.
bool Wait(Site& site, int64_t work) {
  site.work_awaited = site.work_until_review = work;
  return false;
}

bool ExtendWait(Site& site, int64_t work) {
  site.work_awaited += work - site.work_until_review;
  site.work_until_review = work;
  return false;
}

}  // namespace

void CompilePolicy::Watch(Site& site) const {
  site.work_done = 0;
  // A small loop is reviewed early, as a copy of it may have code already.
  Wait(site, site.op_count <= CodeCache::kMaxSharedOps
                 ? Scaled(kCostPerReview + kCostPerReviewedOp * static_cast<double>(site.op_count))
                 : CostOfCompiling(0));
}

bool CompilePolicy::IsWorthCutting(Site& site, uint64_t clock) const {
  // The work of a loop is also that of every loop around it, but it can be spent only once.
  if (const int64_t debt = work_spent_ / 2 - static_cast<int64_t>(clock); debt > 0) {
    return ExtendWait(site, debt);
  }
  site.work_done += site.work_awaited - site.work_until_review;
  const bool is_trivial =
      site.code == nullptr &&
      site.work_done < Scaled(kCostOfCallingCode * static_cast<double>(site.counts.entered));
  return !is_trivial || Wait(site, site.work_done + 1);
}

bool CompilePolicy::IsWorthCompiling(Site& site, const Fragment& fragment, SharedCode* shared) {
  work_spent_ += Scaled(kCostPerReviewedOp * static_cast<double>(fragment.program.ops.size()));
  const int64_t cost = CostOfCompiling(EffortOfOptimizing(fragment.program, fragment.profile));
  if (shared == nullptr || !shared->code) {
    if (shared != nullptr) shared->work += site.work_awaited - site.work_until_review;
    const int64_t owed = (cost << std::min(site.compilations, kMaxDoublings)) -
                         std::max(site.work_done, shared == nullptr ? 0 : shared->work);
    // A copy of the loop may pay the rest in the meantime.
    if (owed > 0)
      return Wait(site, shared == nullptr ? owed : std::min(owed, 2 * site.work_done + 1));
    work_spent_ += cost;
  }
  ++site.compilations;
  site.work_done = 0;
  Wait(site, cost + 1);
  return true;
}

int64_t CompilePolicy::Scaled(double work) const {
  constexpr double kForEver = 1e15;
  return static_cast<int64_t>(std::min(warm_up_ * work, kForEver));
}

int64_t CompilePolicy::CostOfCompiling(size_t effort) const {
  return Scaled(kCostPerCompilation + kCostPerCompiledOp * static_cast<double>(effort));
}

}  // namespace bfbench
