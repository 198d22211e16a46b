#pragma once

#include <string>
#include <string_view>

#include "frontend/passes/pipeline.h"

namespace bfbench {

// The optimised ops on one line. The program starts on an unknown tape, so that no test needs input
// to keep its cells from being constants.
std::string Optimized(std::string_view text, PassSet passes, int cell_bits = 8,
                      LoopProfile profile = {});

inline PassSet TextbookAnd(Pass pass) { return PassSet::Level(2).With(pass); }

}  // namespace bfbench
