// Runs another program to its end, with no shell, and measures it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/system/usage.h"

namespace bfbench {

// Where a command runs, if not just as this process does.
struct Surroundings {
  std::string folder = {};
  std::map<std::string, std::string> environment = {};  // Added to this process's own.
  bool pinned = true;                                   // If not, PinToCore does not hold for it.
};

enum class ProcessEnd { kExited, kTimedOut, kFlooded };

struct ProcessResult {
  ProcessEnd end;
  int wait_status;
  Usage usage;         // From exec to exit.
  std::string output;  // At most the limit.
  std::string errors;  // The last of standard error.
};

// Standard input, output and error are pipes, which the command may open again as /dev/stdin and so
// on. It is killed after `timeout_seconds` (0 for never) or `max_output` bytes, and nothing that it
// started outlives the call. Fails when it cannot be started, or on an interrupt.
absl::StatusOr<ProcessResult> RunProcess(std::vector<std::string> command, std::string_view input,
                                         double timeout_seconds, size_t max_output,
                                         const Surroundings& surroundings = {});

}  // namespace bfbench
