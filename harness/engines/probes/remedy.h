// For an engine that fails the simplest of programs: the keys of an engines file that would mend
// it.
#pragma once

#include <string>

#include "harness/engines/engine.h"

namespace bfbench {

// A clause to put after the failure, or nothing. Only keys that were tried and worked are named.
std::string FindRemedy(const Engine& engine, int cell_bits, double timeout_seconds);

}  // namespace bfbench
