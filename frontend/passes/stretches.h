// For the passes that rewrite straight-line code.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "frontend/passes/passes.h"
#include "frontend/passes/rewrite_cache.h"

namespace bfbench {

inline std::span<const Op> LeadingArithmetic(std::span<const Op> ops) {
  return {ops.begin(), std::ranges::find_if_not(ops, &Op::is_arithmetic)};
}

// Appends what stands for the first of `ahead` to `out`, and returns how many ops it took: at least
// one. `ahead` starts with arithmetic.
using StretchRule = size_t (*)(Program& program, const PassContext& context, RewriteCache& cache,
                               std::span<const Op> ahead, std::vector<Op>& out);

// Offers `rule` each place where arithmetic starts, with up to `max_ops` ops from there on.
inline void RewriteStretches(Program& program, const PassContext& context, size_t max_ops,
                             StretchRule rule) {
  RewriteCache cache(context);
  std::vector<Op> out;
  out.reserve(program.ops.size());
  for (std::span<const Op> rest = program.ops; !rest.empty();) {
    size_t taken = 1;
    if (rest.front().is_arithmetic()) {
      taken = rule(program, context, cache, rest.first(std::min(rest.size(), max_ops)), out);
    } else {
      out.push_back(rest.front());
    }
    rest = rest.subspan(taken);
  }
  program.ops = std::move(out);
  LinkBrackets(program.ops);
}

}  // namespace bfbench
