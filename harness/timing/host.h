// The machine that times are taken on.
#pragma once

#include "harness/results/sample.h"

namespace bfbench {

// With a new identifier at each call.
RunIdentity IdentifyRun();

}  // namespace bfbench
