// The ops that a backend executes on a program, from a run of their own that is not timed.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "frontend/passes/pass.h"
#include "harness/runners/attempt.h"

namespace bfbench {

class OpCounter {
 public:
  // Absent for a program that is too long to count. Backends with the same passes share one count.
  absl::StatusOr<std::optional<uint64_t>> Count(const Case& program, PassSet passes,
                                                const Bounds& bounds);

  double spent_seconds() const { return spent_seconds_; }

 private:
  // Both by the names of the passes.
  std::map<std::pair<const Case*, std::string>, std::optional<uint64_t>> counts_;
  std::map<std::string, int> timeouts_;
  double spent_seconds_ = 0;
};

}  // namespace bfbench
