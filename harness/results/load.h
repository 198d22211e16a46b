#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/results/selection.h"

namespace bfbench {

// The runs in results files, selected and ranked as Select and Rank do. Warnings go to standard
// error. A file with no samples is an error.
absl::StatusOr<std::vector<Run>> LoadRuns(std::span<const std::string> paths,
                                          const std::string& baseline = "",
                                          const Selection& selection = {});

}  // namespace bfbench
