// Optimisation remarks: what the passes made of each loop, or why they left it, in their own words.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "frontend/ir.h"
#include "frontend/passes/context.h"
#include "frontend/source.h"

namespace bfbench {

class LoopRemarks {
 public:
  // Optimises the program with every pass. Fails as Parse does.
  static absl::StatusOr<LoopRemarks> Of(const Source& source, const Dialect& dialect);

  // For the loop whose `[` is at `position`.
  std::string Describe(uint32_t position) const;

 private:
  LoopRemarks() = default;

  std::string WhatWasMade(uint32_t position) const;
  std::string WhyItStayed(uint32_t position, OpKind kind) const;

  // Both by position, and then by time.
  std::vector<RewriteRecord> rewrites_;
  std::vector<Remark> remarks_;
  absl::flat_hash_map<uint32_t, OpKind> survivors_;  // Each kLoop and kIf, by position.
};

}  // namespace bfbench
