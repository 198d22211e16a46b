// Part of a results file.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "harness/results/run.h"

namespace bfbench {

// Each list holds labels or plain names, and an empty one means all.
struct Selection {
  std::vector<std::string> contenders = {};
  std::vector<std::string> programs = {};
};

// Drops the rest from runs that have not been ranked, and any run that is left empty. Fails for a
// name that no run has.
absl::Status Select(std::vector<Run>& runs, const Selection& selection);

}  // namespace bfbench
