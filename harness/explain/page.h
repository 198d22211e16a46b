#pragma once

#include <string>
#include <vector>

#include "harness/explain/walkthrough.h"
#include "harness/results/document.h"

namespace bfbench {

// A row for each step: its ops, the lines it changed, and the ops executed after it.
Section SummariseSteps(const Walkthrough& walk);

// A self-contained page, on which viewer.js shows one step at a time. It ends with `summary`.
std::string WalkthroughPage(const Source& source, const Walkthrough& walk, Cpu cpu,
                            const Section& summary);

}  // namespace bfbench
