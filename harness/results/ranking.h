// The ratios within a run: speed-ups, places, what each pass is worth, and the race against
// engines.
#pragma once

#include <span>
#include <string>

#include "absl/status/status.h"
#include "harness/results/run.h"

namespace bfbench {

// No program counts for more in a race score, so that one closed form cannot carry it.
inline constexpr double kRaceCap = 8;

// `baseline` is a contender's label or a backend's name. A run that lacks it, as all do when it is
// empty, takes the slowest contender that has a place. Fails for a name that no run has.
absl::Status Rank(std::span<Run> runs, const std::string& baseline);

}  // namespace bfbench
