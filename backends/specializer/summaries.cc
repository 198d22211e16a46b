#include "backends/specializer/summaries.h"

#include <algorithm>

#include "backends/interpreter.h"
#include "frontend/analysis/loop_tree.h"
#include "frontend/excerpt.h"
#include "frontend/passes/passes.h"
#include "frontend/passes/pipeline.h"

namespace bfbench::specializer {
namespace {

// Estimates, in interpreted ops.
constexpr int64_t kCostPerSummarizedOp = 2500;

constexpr std::array kWorthwhile = {Rewrite::kCountingLoop, Rewrite::kPeeledCountingLoop,
                                    Rewrite::kDividingLeap};

Program CutLoop(const Program& program, int32_t head) {
  return Excerpt(program, {&program.ops[head], &program.ops[program.ops[head].arg] + 1});
}

}  // namespace

int32_t Summaries::Of(int32_t head) {
  if (static_cast<size_t>(program_.ops[head].arg - head) > kMaxOpsInLeap) return -1;
  const Program loop = CutLoop(program_, head);
  const CodeSummary code = CodeSummary::Of(loop.ops);
  if (code.does_io() || code.Holds(OpKind::kUpdate)) return -1;
  const auto [entry, is_new] = by_key_.try_emplace(KeyOf(loop), summaries_.size());
  if (is_new) summaries_.emplace_back();
  return entry->second;
}

void Summaries::Make(int32_t number, int32_t head) {
  Summary& summary = summaries_[number];
  if (summary.is_tried) return;
  Program loop = CutLoop(program_, head);
  work_spent_ += kCostPerSummarizedOp * std::ssize(loop.ops);

  // The evaluator has no bookmark, and formulas simplify better than tables.
  RewriteCounts rewrites = {};
  Optimize(loop,
           {options_.passes.Without(Pass::kRetrace).Without(Pass::kFuse).Without(Pass::kTables),
            &rewrites});
  summary = {.is_tried = true, .program = {}, .first_source = head};
  const auto has_fired = [&](Rewrite rewrite) { return rewrites[static_cast<int>(rewrite)] > 0; };
  if (std::ranges::any_of(kWorthwhile, has_fired)) summary.program = std::move(loop);
}

// At the end of a trip, a loop in a summary has the tape exactly as the loop that it came from.
template <typename Cell>
Place Summaries::Leave(int32_t number, Place place, Machine& machine) const {
  const Summary& summary = summaries_[number];
  const std::vector<Op>& ops = summary.program->ops;
  Cursor<Cell> cursor{*summary.program, machine, machine.origin<Cell>() + place.pointer};
  const auto place_of = [&](int32_t index, int32_t offset) {
    const int64_t tested = cursor.pointer + offset - machine.origin<Cell>();
    return Place{index, -1, tested - program_.ops[index].offset};
  };
  for (size_t index = place.inner; index < ops.size(); ++index) {
    const Op& op = ops[index];
    if (op.kind == OpKind::kEndLoop) {
      const auto first = program_.ops.begin() + summary.first_source;
      const auto same = std::find_if(first, program_.ops.end(), [&](const Op& original) {
        return original.kind == OpKind::kLoop && original.source == ops[op.arg].source;
      });
      return place_of(place.index + static_cast<int32_t>(same - first), op.offset);
    }
    if (op.opens() && cursor.cell(op) == 0) index = op.arg;
    cursor.Perform(op.kind, op);
  }
  return {program_.ops[place.index].arg + 1, -1, place_of(place.index, 0).pointer};
}

template Place Summaries::Leave<uint8_t>(int32_t, Place, Machine&) const;
template Place Summaries::Leave<uint16_t>(int32_t, Place, Machine&) const;
template Place Summaries::Leave<uint32_t>(int32_t, Place, Machine&) const;
template Place Summaries::Leave<uint64_t>(int32_t, Place, Machine&) const;

}  // namespace bfbench::specializer
