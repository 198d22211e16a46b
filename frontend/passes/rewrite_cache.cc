#include "frontend/passes/rewrite_cache.h"

#include <type_traits>

namespace bfbench {
namespace {

// Past this many ops in its keys the cache starts afresh, so code that never repeats costs a few
// MiB at most. What does repeat is soon learnt again.
constexpr size_t kMaxCachedOps = size_t{1} << 17;

}  // namespace

size_t RewriteCache::Apply(std::span<const Op> ops, std::vector<Op>& out, Rule rule) {
  // With a profile, the same code may be worth rewriting in one place and not in another.
  if (context_.profile != nullptr) return rule(context_, ops, out);

  const int32_t base = ops.front().offset;
  key_.assign(ops.begin(), ops.end());
  uint32_t index = 0;
  for (Op& op : key_) {
    op.Shift(-base);
    op.source = index++;
    if (op.opens() || op.closes()) op.arg = 0;
  }

  const Outcome& outcome = OutcomeOfKey(rule);
  for (Op op : outcome.ops) {
    op.Shift(base);
    op.source = ops[op.source].source;
    out.push_back(op);
  }
  for (const auto [rewrite, at] : outcome.rewrites) context_.Record(rewrite, ops[at].source);
  for (const auto& [pass, at, reason] : outcome.remarks) {
    context_.Decline(pass, ops[at].source, reason);
  }
  return outcome.result;
}

const RewriteCache::Outcome& RewriteCache::OutcomeOfKey(Rule rule) {
  static_assert(std::has_unique_object_representations_v<Op>);
  const absl::string_view bytes(reinterpret_cast<const char*>(key_.data()),
                                key_.size() * sizeof(Op));
  if (const auto found = outcomes_.find(bytes); found != outcomes_.end()) return found->second;

  if ((cached_ops_ += key_.size()) > kMaxCachedOps) {
    outcomes_.clear();
    cached_ops_ = key_.size();
  }
  Outcome& outcome = outcomes_.try_emplace(bytes).first->second;
  const bool is_reported = context_.rewrites != nullptr || context_.log != nullptr;
  const PassContext recorder = {
      .passes = context_.passes,
      .log = is_reported ? &outcome.rewrites : nullptr,
      .remarks = context_.remarks != nullptr ? &outcome.remarks : nullptr};
  outcome.result = rule(recorder, key_, outcome.ops);
  return outcome;
}

}  // namespace bfbench
