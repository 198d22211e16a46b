// What a reader needs in order to trust a run and to repeat it. Every export carries it.
#pragma once

#include <string>
#include <vector>

#include "harness/results/run.h"

namespace bfbench {

// The machine, the build, the command, the sizes and each engine, as "name: value".
std::vector<std::string> Provenance(const Run& run);

// Reasons for doubt, each with its remedy: those that the run recorded, and those that its samples
// show.
std::vector<std::string> Warnings(const Run& run);

// Both, with each warning marked as one.
std::vector<std::string> ProvenanceAndWarnings(const Run& run);

}  // namespace bfbench
