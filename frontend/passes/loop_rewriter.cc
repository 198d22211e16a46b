#include "frontend/passes/loop_rewriter.h"

#include <algorithm>
#include <utility>

#include "frontend/passes/rewrite_cache.h"

namespace bfbench {
namespace {

struct OpenBracket {
  size_t index;
  CodeSummary before;  // Of the body around it, so far.
};

bool ApplyFirstRule(Program& program, const PassContext& context, std::span<const LoopRule> rules,
                    std::span<const Op> loop, const CodeSummary& summary,
                    std::vector<Op>& replacement) {
  LoopSite site{program, context, loop, summary, std::nullopt};
  if (site.is_loop() && summary.HoldsOnly(OpKind::kAdd, OpKind::kMove)) {
    site.plain_trip = PlainTrip::Of(site.body(), program.width());
  }
  for (const LoopRule& rule : rules) {
    site.pass = rule.pass;
    if (context.passes.Has(rule.pass) && rule.apply(site, replacement)) return true;
    replacement.clear();
  }
  return false;
}

}  // namespace

void LoopSite::WrapInIf(std::vector<Op>& replacement) const {
  replacement.insert(replacement.begin(), NewOp(OpKind::kIf, tested()));
  replacement.push_back(Op{OpKind::kEndIf, ops.back().source, tested()});
}

// Works in place, as a program may fill much of the memory: ops[0, written) are done, and those
// from `next` on are still to come.
void RewriteLoops(Program& program, const PassContext& context, std::span<const LoopRule> rules,
                  size_t max_cached_ops) {
  std::vector<Op>& ops = program.ops;
  RewriteCache cache(context);
  std::vector<OpenBracket> open;
  CodeSummary summary;
  std::vector<Op> replacement;
  size_t written = 0;
  for (size_t next = 0; next < ops.size();) {
    const Op op = ops[next++];
    if (op.opens()) {
      open.push_back({written, std::exchange(summary, {})});
    } else if (!op.closes()) {
      summary.Append(op);
    }
    ops[written++] = op;
    if (!op.closes()) continue;

    const size_t start = open.back().index;
    const CodeSummary body = std::exchange(summary, open.back().before);
    open.pop_back();
    const auto apply = [&](const PassContext& reported_to, std::span<const Op> loop,
                           std::vector<Op>& out) -> size_t {
      return ApplyFirstRule(program, reported_to, rules, loop, body, out) ? 1 : 0;
    };
    const std::span<const Op> loop(&ops[start], written - start);
    replacement.clear();
    if ((loop.size() <= max_cached_ops ? cache.Apply(loop, replacement, apply)
                                       : apply(context, loop, replacement)) == 0) {
      ops[start].arg = static_cast<int32_t>(written - 1);
      ops[written - 1].arg = static_cast<int32_t>(start);
      summary.AppendNested(ops[start], body);
      continue;
    }

    summary.Append(CodeSummary::Of(replacement));
    written = start + replacement.size();
    if (written > next) {
      const size_t gap = written - next + ops.size() / 4;
      ops.insert(ops.begin() + static_cast<ptrdiff_t>(next), gap, op);
      next += gap;
    }
    std::ranges::copy(replacement, &ops[start]);
    LinkBrackets(std::span(ops).first(written), start);
  }
  ops.resize(written);
}

std::optional<PlainTrip> PlainTrip::Of(std::span<const Op> body, CellWidth width) {
  PlainTrip trip;
  for (const Op& op : body) {
    if (op.kind == OpKind::kMove) {
      trip.shift += op.arg;
    } else {
      trip.steps.push_back({trip.shift + op.offset, op.value});
    }
  }
  std::ranges::sort(trip.steps, {}, &Step::offset);

  size_t kept = 0;
  for (size_t next = 0; next < trip.steps.size();) {
    const int32_t offset = trip.steps[next].offset;
    uint64_t sum = 0;
    while (next < trip.steps.size() && trip.steps[next].offset == offset) {
      sum += trip.steps[next++].amount;
    }
    const int64_t amount = width.Signed(sum);
    if (!std::in_range<int32_t>(amount) || !std::in_range<int32_t>(-amount)) return std::nullopt;
    if (amount != 0) trip.steps[kept++] = {offset, static_cast<int32_t>(amount)};
  }
  trip.steps.resize(kept);
  return trip;
}

int32_t PlainTrip::AmountAt(int32_t offset) const {
  const auto* found = std::ranges::find(steps, offset, &Step::offset);
  return found == steps.end() ? 0 : found->amount;
}

}  // namespace bfbench
