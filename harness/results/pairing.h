// The ratio of two times in one run. A machine's speed drifts by several percent within seconds,
// but hardly between two samples taken back to back, so those are divided first.
#pragma once

#include "harness/results/run.h"

namespace bfbench {

// The median of the ratios within each round. Where the two share too few rounds, or the file has
// none, it is the ratio of their medians. Both are ok, and of one program.
Estimate TimeRatio(const Result& numerator, const Result& denominator, double tail = kTail);

// The same, but bounded even for single samples, as PlausibleMedian is.
Estimate PlausibleTimeRatio(const Result& numerator, const Result& denominator,
                            double tail = kTail);

// Of the time on the processor alone. Absent with too few rounds for ranks.
std::optional<Estimate> CpuRatio(const Result& numerator, const Result& denominator, double tail);

}  // namespace bfbench
