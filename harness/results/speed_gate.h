// --fail-slower: whether an entrant is surely slower than the baseline of the same run.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/results/run.h"

namespace bfbench {

struct SpeedVerdict {
  bool is_slower = false;
  std::vector<std::string> lines;  // One for each finding, or else what was ruled out.
};

// Of runs that have been ranked against the baseline of that name. With no finding, it fails unless
// every time that could be set against the baseline's has an interval, and there is one at least.
absl::StatusOr<SpeedVerdict> JudgeSpeed(std::span<const Run> runs, const std::string& baseline,
                                        double percent);

}  // namespace bfbench
