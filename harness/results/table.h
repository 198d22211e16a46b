// Results as tables for people.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "harness/results/document.h"
#include "harness/results/run.h"

namespace bfbench {

// Of runs that have been ranked.
Document Tabulate(std::span<const Run> runs);

// The table that `report` prints, for the samples of a run that has just ended. An empty `baseline`
// means the slowest backend; one that names no backend of the run is an error.
absl::StatusOr<std::string> FormatSamples(std::span<const Sample> samples,
                                          const std::string& baseline);

}  // namespace bfbench
