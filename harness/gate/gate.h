// Proves that runners give the expected output, and that backends agree on their final state.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/gate/judgement.h"
#include "harness/runners/runner.h"

namespace bfbench {

// How one runner did.
struct GateRecord {
  struct Entry {
    const Case* program;
    Judgement judgement;
  };

  size_t passed = 0;
  std::vector<Entry> failures;
  std::vector<Entry> unsupported;
  size_t not_tried = 0;  // After giving up on it.
};

enum class GiveUp { kAtFirstFailure, kAfterSeveralHangs };

// One record for each runner. Prints each failure as it is found, and the others go on.
absl::StatusOr<std::vector<GateRecord>> RunGate(std::span<const Case> programs,
                                                const Runners& runners, const Bounds& bounds,
                                                GiveUp give_up);

}  // namespace bfbench
