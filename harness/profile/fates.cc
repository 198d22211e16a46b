#include "harness/profile/fates.h"

#include <algorithm>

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
    case Rewrite::kDividingLeap: return "a leap by division";
    case Rewrite::kLoopStraightened: return "branch-free code for all its paths";
    case Rewrite::kWalkRetraced: return "a jump over cells just walked";
    case Rewrite::kBranchResolved: return "a test known beforehand";
    case Rewrite::kDeadLoop: return "removed, as it never runs";
    default: return "";
  }
}

// What stands in a loop's body, apart from the bodies of the loops in it.
struct Body {
  bool does_io = false;
  bool holds_loops = false;
  bool holds_ifs = false;
  bool scans = false;
  int64_t shift = 0;
  int64_t counter_step = 0;
  bool counter_is_computed = false;
};

Body Inspect(const Program& program, int32_t loop) {
  const Op& head = program.ops[loop];
  Body body;
  for (int32_t index = loop + 1; index < head.arg; ++index) {
    const Op& op = program.ops[index];
    body.does_io |=
        op.kind == OpKind::kRead || op.kind == OpKind::kWrite || op.kind == OpKind::kDebug;
    body.holds_loops |= op.kind == OpKind::kLoop;
    body.holds_ifs |= op.kind == OpKind::kIf;
    body.scans |= op.kind == OpKind::kScan;
    if (op.kind == OpKind::kMove) body.shift += op.arg;
    if (op.kind == OpKind::kLoop) index = op.arg;
    ForEachWrite(program, op, [&](int32_t offset) {
      if (body.shift + offset != head.offset) return;
      body.counter_is_computed |= op.kind != OpKind::kAdd;
      body.counter_step += op.value;
    });
  }
  return body;
}

std::string WhyItStayed(const Body& body) {
  if (body.does_io) return "does I/O";
  if (body.holds_loops) return "holds loops that stayed";
  if (body.scans) return "holds a scan";
  if (body.shift != 0) return "moves the pointer";
  if (body.holds_ifs) return "holds ifs that stayed";
  if (body.counter_is_computed) return "its counter's step is not constant";
  if (body.counter_step == 0) return "its counter never changes";
  if (body.counter_step % 2 == 0) return "its counter's step is even";
  return "a cell in it has no closed form";
}

}  // namespace

absl::StatusOr<LoopFates> LoopFates::Of(const Source& source, const Dialect& dialect) {
  std::vector<RewriteRecord> log;
  BFBENCH_ASSIGN_OR_RETURN(
      Program optimized,
      Translate(source, dialect, {.passes = PassSet::Level(kMaxOptLevel), .log = &log}));
  return LoopFates(std::move(optimized), std::move(log));
}

LoopFates::LoopFates(Program optimized, std::vector<RewriteRecord> log)
    : optimized_(std::move(optimized)), log_(std::move(log)) {
  std::ranges::stable_sort(log_, {}, &RewriteRecord::source);
  for (int32_t index = 0; index < std::ssize(optimized_.ops); ++index) {
    const Op& op = optimized_.ops[index];
    if (op.kind == OpKind::kLoop) survivors_.emplace(uint32_t{op.source}, index);
  }
}

std::string LoopFates::Describe(uint32_t position) const {
  std::vector<std::string> made;
  for (auto record = std::ranges::lower_bound(log_, position, {}, &RewriteRecord::source);
       record != log_.end() && record->source == position; ++record) {
    if (record->rewrite == Rewrite::kDeadLoop) made.clear();
    const std::string what = WhatItMade(record->rewrite);
    if (!what.empty() && std::ranges::count(made, what) == 0) made.push_back(what);
  }
  const std::string story = absl::StrJoin(made, ", then ");
  const auto survivor = survivors_.find(position);
  if (survivor == survivors_.end()) return made.empty() ? "merged into the code around it" : story;
  if (!made.empty()) return "a loop after " + story;
  return "a loop: " + WhyItStayed(Inspect(optimized_, survivor->second));
}

}  // namespace bfbench
