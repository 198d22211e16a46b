// Proves that runners give the expected output, and that backends agree on their final state.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/gate/judgement.h"
#include "harness/runners/runner.h"

namespace bfbench {

// How one runner did. Each list has the smallest program first.
struct GateRecord {
  struct Entry {
    const Case* program;  // An engine's failed probe stands here as a program named "probe".
    Judgement judgement;
  };

  std::vector<Entry> passes;
  std::vector<Entry> failures;
  std::vector<Entry> skips;  // Unsupported, unchecked or not run.

  bool has_failed() const { return !failures.empty(); }
};

enum class GiveUp { kAtFirstFailure, kAfterSeveralHangs };

// One record for each runner. Prints each failure as it is found, and the others go on.
absl::StatusOr<std::vector<GateRecord>> RunGate(std::span<const Case> programs,
                                                const Runners& runners, const Bounds& bounds,
                                                GiveUp give_up);

}  // namespace bfbench
