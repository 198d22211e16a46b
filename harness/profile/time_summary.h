// A time profile as tables.
#pragma once

#include "harness/profile/remarks.h"
#include "harness/profile/time_profile.h"
#include "harness/results/document.h"

namespace bfbench {

// The time by phase, then by loop for each of `profile.loops`, then each attempt to specialise.
Document SummariseTime(const Source& source, const TimeProfile& profile,
                       const LoopRemarks& remarks);

}  // namespace bfbench
