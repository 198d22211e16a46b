// Generated programs repeat the same small loops and stretches thousands of times, on different
// cells. This works out the rewrite of each once, and replays it wherever the code comes again.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "frontend/hash_map.h"
#include "frontend/ir.h"
#include "frontend/passes/context.h"

namespace bfbench {

// One cache serves one rule on one program. Ops that it replays share their updates.
class RewriteCache {
 public:
  // Appends to `out` and returns a number, which means what the rule likes. Both may depend only on
  // `ops`, and not on their place in the source, their brackets' links or which cell is cell 0.
  using Rule = absl::FunctionRef<size_t(const PassContext& context, std::span<const Op> ops,
                                        std::vector<Op>& out)>;

  explicit RewriteCache(const PassContext& context) : context_(context) {}

  // Has the effect of `rule` on `ops`, with all that it reports. `ops` is not empty.
  size_t Apply(std::span<const Op> ops, std::vector<Op>& out, Rule rule);

 private:
  // Offsets count from the first op's cell, and a source position is the index of an op.
  struct Outcome {
    size_t result = 0;
    std::vector<Op> ops;
    std::vector<RewriteRecord> rewrites;
    std::vector<Remark> remarks;
  };

  const Outcome& OutcomeOfKey(Rule rule);

  const PassContext& context_;
  std::vector<Op> key_;
  HashMap<std::string, Outcome> outcomes_;  // By the bytes of the key.
  size_t cached_ops_ = 0;
};

}  // namespace bfbench
