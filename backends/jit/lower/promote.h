#pragma once

#include "backends/jit/lir/lir.h"

namespace bfbench::jit {

// The same function with cells promoted to values, at most `max_values` at a time, and with fewer
// stores and moves of the pointer. No block of `function` has parameters.
lir::Function Promote(lir::Function function, int max_values);

}  // namespace bfbench::jit
