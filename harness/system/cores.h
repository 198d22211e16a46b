// Which cores this process, and all that it starts, may run on.
#pragma once

#include <optional>

#include "absl/status/status.h"

namespace bfbench {

// One core: by default the one that the process is on.
absl::Status PinToCore(std::optional<int> core);

// Every core that it had before PinToCore.
void Unpin();

}  // namespace bfbench
