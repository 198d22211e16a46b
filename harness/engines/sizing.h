// Picks the size of the bundled benchmarks by trying them on the entrants.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "harness/runners/runner.h"

namespace bfbench {

struct SizeChoice {
  Size size;
  std::string reason;
};

// The largest size at which each runner takes at most a few seconds, well inside the timeout, for
// the benchmarks among `programs` that it can run.
absl::StatusOr<SizeChoice> ChooseSize(std::span<const Case> programs,
                                      std::span<Runner* const> runners, const Bounds& bounds);

}  // namespace bfbench
