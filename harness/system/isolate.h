// Runs code that may crash or hang, without coming to harm.
#pragma once

#include <sys/types.h>

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace bfbench {

struct Isolated {
  enum class Fate { kReturned, kCrashed, kTimedOut };

  Fate fate;
  std::string reply;  // What the work returned, or else what became of it.
};

// Calls `work` in a forked child, which is killed after `timeout_seconds` (0 for never) or when
// this process dies. Fails only when no child can be made, or on an interrupt.
absl::StatusOr<Isolated> Isolate(absl::FunctionRef<std::string()> work, double timeout_seconds);

// As fork, but the child is killed when the calling thread dies, and dumps no core.
pid_t ForkDependent();

// Such as "was killed by SIGSEGV" or "exited with status 1", for a status from waitpid.
std::string DescribeExit(int wait_status);
std::string DescribeTimeout(double seconds);

}  // namespace bfbench
