// Optimisation remarks: what the passes made of each loop, or why they left it, in their own words.
#pragma once

#include <map>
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

  // From the log and the remarks of the passes that made `optimized`.
  LoopRemarks(const Program& optimized, std::vector<RewriteRecord> rewrites,
              std::vector<Remark> remarks);

  // These three are for the loop whose `[` is at `position`.
  std::string Describe(uint32_t position) const;
  // Empty if no pass rewrote it.
  std::string WhatWasMade(uint32_t position) const;
  // Each pass's last word on why it left the loop. Empty if the loop is gone.
  std::map<Pass, std::string_view> Reasons(uint32_t position) const;

 private:
  std::string WhyItStayed(uint32_t position) const;

  // Both by position, and then by time.
  std::vector<RewriteRecord> rewrites_;
  std::vector<Remark> remarks_;
  absl::flat_hash_map<uint32_t, OpKind> survivors_;  // Each kLoop and kIf, by position.
};

}  // namespace bfbench
