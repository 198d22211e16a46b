// Gives hot loops their native code, when the policy says so.
#pragma once

#include "backends/tiered/policy.h"

namespace bfbench {

class HotLoops {
 public:
  // Both outlive it.
  HotLoops(const Program& program, const Options& options)
      : program_(program),
        options_(options),
        sites_(program.ops.size()),
        policy_(options.warm_up) {}

  Site& SiteAt(int32_t index, Machine& machine) {
    if (sites_.At(index) == nullptr) AddSite(index, machine);
    return *sites_.At(index);
  }

  // For a site whose work_until_review has run out: compiles it, or says when to ask again.
  absl::Status Review(int32_t index, uint64_t clock);

  // For a site whose memoizer has given up. Its native code takes over.
  void StopMemoizing(Site& site);

  // Sends every loop back to the interpreter, to be compiled again for its present habits.
  void ProfileAfresh();

  int64_t work_spent() const { return policy_.work_spent(); }
  std::optional<uint32_t> SourceAt(const void* address) const { return cache_.SourceAt(address); }

 private:
  void AddSite(int32_t index, Machine& machine);
  absl::Status Compile(int32_t index, Fragment& fragment, SharedCode& shared) const;
  int32_t StrideToMemoize(int32_t index) const;
  void TryMemoizing(int32_t index, int32_t cycles_per_trip);

  const Program& program_;
  const Options& options_;
  Sites sites_;
  CompilePolicy policy_;
  CodeCache cache_;
  int memoizers_ = 0;
};

}  // namespace bfbench
