// Offers every loop and if to a list of rules, innermost first, so that a rule sees a body in which
// all that can be summarised already has been.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "frontend/analysis/loop_tree.h"
#include "frontend/ir.h"
#include "frontend/passes/context.h"

namespace bfbench {

// One trip of a loop that holds only adds and moves.
struct PlainTrip {
  struct Step {
    int32_t offset;
    int32_t amount;  // The nearest to zero that has the effect, and not 0.
  };

  absl::InlinedVector<Step, 8> steps;  // One for each cell that changes, by offset.
  int32_t shift = 0;

  // Nothing where an amount does not fit an op.
  static std::optional<PlainTrip> Of(std::span<const Op> body, CellWidth width);
  int32_t AmountAt(int32_t offset) const;
};

// One loop or if, brackets included. The brackets' links are stale.
struct LoopSite {
  Program& program;
  const PassContext& context;
  std::span<const Op> ops;
  CodeSummary summary;  // Of the body.
  std::optional<PlainTrip> plain_trip;
  Pass pass = {};  // The one that is being asked.

  const Op& head() const { return ops.front(); }
  std::span<const Op> body() const { return ops.subspan(1, ops.size() - 2); }
  bool is_loop() const { return head().kind == OpKind::kLoop; }
  int32_t tested() const { return head().offset; }
  void Record(Rewrite rewrite) const { context.Record(rewrite, head().source); }
  bool Decline(std::string_view reason) const {
    return context.Decline(pass, head().source, reason);
  }

  // An op that comes from this place in the source.
  Op NewOp(OpKind kind, int32_t offset, int32_t arg = 0, int32_t value = 0) const {
    return Op{kind, head().source, offset, arg, value};
  }

  // Makes `replacement` run only where the tested cell is not zero.
  void WrapInIf(std::vector<Op>& replacement) const;
};

struct LoopRule {
  Pass pass;
  // Either fills `replacement`, which starts empty, and returns true, or returns false. To keep the
  // walk linear, it looks at no more than a fixed number of ops, or stops at the first bracket.
  bool (*apply)(const LoopSite& site, std::vector<Op>& replacement);
};

// For each loop, the first rule that applies wins. Loops of up to `max_cached_ops` ops go through a
// RewriteCache, which pays for rules that build formulas.
void RewriteLoops(Program& program, const PassContext& context, std::span<const LoopRule> rules,
                  size_t max_cached_ops);

}  // namespace bfbench
