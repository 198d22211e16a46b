// What the optimiser made of each loop, or why it could not.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "frontend/ir.h"
#include "frontend/passes/context.h"
#include "frontend/source.h"

namespace bfbench {

class LoopFates {
 public:
  // Optimises the program with every pass. Fails as Parse does.
  static absl::StatusOr<LoopFates> Of(const Source& source, const Dialect& dialect);

  // For the loop whose `[` is at `position`.
  std::string Describe(uint32_t position) const;

 private:
  LoopFates(Program optimized, std::vector<RewriteRecord> log);

  Program optimized_;
  std::vector<RewriteRecord> log_;                    // By position, and then by time.
  absl::flat_hash_map<uint32_t, int32_t> survivors_;  // From position to the index of a kLoop.
};

}  // namespace bfbench
