// From formulas back to ops.
#pragma once

#include <vector>

#include "frontend/analysis/symbolic_tape.h"

namespace bfbench {

// Appends ops that make all the assignments as if at once: simple ops as far as an order exists for
// them, and one update for the rest. False, with nothing appended, if that would be too large.
bool Lower(const Algebra& algebra, std::vector<Assignment> assignments, uint32_t source,
           Program& program, std::vector<Op>& out);

}  // namespace bfbench
