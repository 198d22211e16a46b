#include "harness/profile/remarks.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "frontend/passes/pipeline.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Empty for a rewrite that is not about a loop.
std::string WhatItMade(Rewrite rewrite) {
  switch (rewrite) {
    case Rewrite::kClearLoop: return "a store of zero";
    case Rewrite::kMultiplyLoop: return "a multiplication";
    case Rewrite::kScanLoop: return "a scan for zero";
    case Rewrite::kSearchLoop: return "a search for a value";
    case Rewrite::kLoopToIf: return "an if";
    case Rewrite::kCountingLoop:
    case Rewrite::kPeeledCountingLoop: return "a closed form";
    case Rewrite::kIfFlattened:
    case Rewrite::kChainUnnested: return "branch-free code";
    case Rewrite::kCountingLeap: return "a leap over like trips";
    case Rewrite::kManyPathLeap: return "one along a second path";
    case Rewrite::kDividingLeap: return "a leap by division";
    case Rewrite::kLoopStraightened: return "branch-free code for all its paths";
    case Rewrite::kWalkRetraced: return "a jump over cells just walked";
    case Rewrite::kWalksFused: return "one walk with the way back";
    case Rewrite::kBranchResolved: return "a test known beforehand";
    case Rewrite::kDeadLoop: return "removed, as it never runs";
    default: return "";
  }
}

}  // namespace

absl::StatusOr<LoopRemarks> LoopRemarks::Of(const Source& source, const Dialect& dialect) {
  std::vector<RewriteRecord> rewrites;
  std::vector<Remark> remarks;
  const PassContext context = {
      .passes = PassSet::Level(kMaxOptLevel), .log = &rewrites, .remarks = &remarks};
  BFBENCH_ASSIGN_OR_RETURN(const Program optimized, Translate(source, dialect, context));
  return LoopRemarks(optimized, std::move(rewrites), std::move(remarks));
}

LoopRemarks::LoopRemarks(const Program& optimized, std::vector<RewriteRecord> rewrites,
                         std::vector<Remark> remarks)
    : rewrites_(std::move(rewrites)), remarks_(std::move(remarks)) {
  std::ranges::stable_sort(rewrites_, {}, &RewriteRecord::source);
  std::ranges::stable_sort(remarks_, {}, &Remark::source);
  for (const Op& op : optimized.ops) {
    if (op.opens()) survivors_.emplace(uint32_t{op.source}, OpKind{op.kind});
  }
}

std::string LoopRemarks::Describe(uint32_t position) const {
  const std::string made = WhatWasMade(position);
  const auto survivor = survivors_.find(position);
  if (survivor == survivors_.end()) {
    const std::string merged = "merged into the code around it";
    if (made == WhatItMade(Rewrite::kLoopToIf)) return made + ", then " + merged;
    return made.empty() ? merged : made;
  }
  const bool is_guarded = !made.empty() && !made.ends_with(WhatItMade(Rewrite::kLoopToIf));
  if (survivor->second == OpKind::kIf && is_guarded) return made + ", under an if";
  if (survivor->second == OpKind::kIf)
    return (made.empty() ? "an if" : made) + WhyItStayed(position);
  return made.empty() ? "a loop" + WhyItStayed(position) : "a loop after " + made;
}

std::string LoopRemarks::WhatWasMade(uint32_t position) const {
  std::vector<std::string> made;
  for (auto record = std::ranges::lower_bound(rewrites_, position, {}, &RewriteRecord::source);
       record != rewrites_.end() && record->source == position; ++record) {
    if (record->rewrite == Rewrite::kDeadLoop) made.clear();
    const std::string what = WhatItMade(record->rewrite);
    if (!what.empty() && std::ranges::count(made, what) == 0) made.push_back(what);
  }
  return absl::StrJoin(made, ", then ");
}

std::map<Pass, std::string_view> LoopRemarks::Reasons(uint32_t position) const {
  const auto survivor = survivors_.find(position);
  if (survivor == survivors_.end()) return {};
  std::map<Pass, std::string_view> reasons;
  for (auto remark = std::ranges::lower_bound(remarks_, position, {}, &Remark::source);
       remark != remarks_.end() && remark->source == position; ++remark) {
    reasons[remark->pass] = remark->reason;
  }
  if (survivor->second == OpKind::kIf) {
    // These two spoke of the loop that it was before.
    reasons.erase(Pass::kPolynomial);
    reasons.erase(Pass::kLeap);
  }
  return reasons;
}

// As ": reason (pass, pass); reason (pass)".
std::string LoopRemarks::WhyItStayed(uint32_t position) const {
  std::string text;
  std::string_view last_reason;
  for (const auto& [pass, reason] : Reasons(position)) {
    if (reason == last_reason) {
      text.back() = ',';
      text += ' ';
    } else {
      absl::StrAppend(&text, text.empty() ? ": " : "; ", std::string(reason), " (");
    }
    absl::StrAppend(&text, std::string(Name(pass)), ")");
    last_reason = reason;
  }
  return text;
}

}  // namespace bfbench
