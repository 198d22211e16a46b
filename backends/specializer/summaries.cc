#include "backends/specializer/summaries.h"

#include <algorithm>

#include "frontend/passes/passes.h"
#include "frontend/passes/pipeline.h"

namespace bfbench::specializer {
namespace {

// Estimates, in interpreted ops.
constexpr int64_t kCostPerSummarizedOp = 2500;

constexpr std::array kWorthwhile = {Rewrite::kCountingLoop, Rewrite::kPeeledCountingLoop,
                                    Rewrite::kDividingLeap};

std::vector<Op> CutLoop(const Program& program, int32_t head) {
  std::vector<Op> ops(program.ops.begin() + head, program.ops.begin() + program.ops[head].arg + 1);
  for (Op& op : ops) op.Shift(-program.ops[head].offset);
  LinkBrackets(ops);
  return ops;
}

}  // namespace

int32_t Summaries::Of(int32_t head) {
  if (static_cast<size_t>(program_.ops[head].arg - head) > kMaxOpsInLeap) return -1;
  std::vector<int32_t> key;
  for (const Op& op : CutLoop(program_, head)) {
    if (op.kind == OpKind::kUpdate || op.kind == OpKind::kRead || op.kind == OpKind::kWrite) {
      return -1;
    }
    key.insert(key.end(), {static_cast<int32_t>(op.kind), op.offset, op.arg, op.value});
  }
  const auto [entry, is_new] = by_key_.try_emplace(std::move(key), summaries_.size());
  if (is_new) summaries_.emplace_back();
  return entry->second;
}

void Summaries::Make(int32_t number, int32_t head) {
  Summary& summary = summaries_[number];
  if (summary.is_tried) return;
  Program loop;
  loop.dialect = program_.dialect;
  loop.ops = CutLoop(program_, head);
  loop.reach = program_.reach;
  loop.starts_on_blank_tape = false;
  work_spent_ += kCostPerSummarizedOp * std::ssize(loop.ops);

  // Scans over known cells cost nothing here, and formulas simplify better than tables.
  RewriteCounts rewrites = {};
  Optimize(loop, {options_.passes.Without(Pass::kRetrace).Without(Pass::kTables), &rewrites});
  summary = {.is_tried = true, .program = {}, .first_source = head};
  const auto has_fired = [&](Rewrite rewrite) { return rewrites[static_cast<int>(rewrite)] > 0; };
  if (std::ranges::any_of(kWorthwhile, has_fired)) summary.program = std::move(loop);
}

}  // namespace bfbench::specializer
