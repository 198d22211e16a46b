// The machine that times are taken on.
#pragma once

#include <optional>

#include "absl/status/status.h"
#include "harness/results/sample.h"

namespace bfbench {

// With a new identifier at each call.
RunIdentity IdentifyRun();

// Keeps this process, and all that it starts, on one core: by default the one that it is on.
absl::Status PinToCore(std::optional<int> core);

}  // namespace bfbench
