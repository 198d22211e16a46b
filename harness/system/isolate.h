// Runs code that may crash or hang, without coming to harm.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "backends/system/child.h"

namespace bfbench {

struct Isolated {
  enum class Fate { kReturned, kCrashed, kTimedOut };

  Fate fate;
  std::string reply;  // What the work returned, or else what became of it.
};

// Calls `work` in a forked child, which is stopped after `timeout_seconds` (0 for never). Fails
// only when no child can be made, or on an interrupt.
absl::StatusOr<Isolated> Isolate(absl::FunctionRef<std::string()> work, double timeout_seconds);

}  // namespace bfbench
