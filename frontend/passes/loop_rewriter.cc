#include "frontend/passes/loop_rewriter.h"

#include <algorithm>

namespace bfbench {

void LoopSite::WrapInIf(std::vector<Op>& replacement) const {
  replacement.insert(replacement.begin(), NewOp(OpKind::kIf, tested()));
  replacement.push_back(Op{OpKind::kEndIf, ops.back().source, tested()});
}

// Works in place, as a program may fill much of the memory: ops[0, written) are done, and those
// from `next` on are still to come.
void RewriteLoops(Program& program, const PassContext& context, std::span<const LoopRule> rules) {
  std::vector<Op>& ops = program.ops;
  std::vector<size_t> open;
  std::vector<Op> replacement;
  size_t written = 0;
  for (size_t next = 0; next < ops.size();) {
    const Op op = ops[next++];
    if (op.opens()) open.push_back(written);
    ops[written++] = op;
    if (!op.closes()) continue;

    const size_t start = open.back();
    open.pop_back();
    const std::span<const Op> loop(&ops[start], written - start);
    const LoopSite site{program, context, loop, PlainTrip::Of(loop, program.width())};
    const bool replaced = std::ranges::any_of(rules, [&](const LoopRule& rule) {
      replacement.clear();
      return context.passes.Has(rule.pass) && rule.apply(site, replacement);
    });
    if (!replaced) {
      ops[start].arg = static_cast<int32_t>(written - 1);
      ops[written - 1].arg = static_cast<int32_t>(start);
      continue;
    }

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

std::optional<PlainTrip> PlainTrip::Of(std::span<const Op> loop, CellWidth width) {
  const std::span<const Op> body = loop.subspan(1, loop.size() - 2);
  const auto is_plain = [](const Op& op) {
    return op.kind == OpKind::kAdd || op.kind == OpKind::kMove;
  };
  if (loop.front().kind != OpKind::kLoop || !std::ranges::all_of(body, is_plain))
    return std::nullopt;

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
