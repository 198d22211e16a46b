// From formulas back to ops.
#pragma once

#include <span>
#include <vector>

#include "frontend/analysis/symbolic_tape.h"
#include "frontend/passes/pass.h"

namespace bfbench {

// Appends ops that make all the assignments as if at once: simple ops as far as an order exists for
// them, and one update for the rest. False, with nothing appended, if that would be too large.
bool Lower(const Algebra& algebra, std::vector<Assignment> assignments, uint32_t source,
           Program& program, std::vector<Op>& out);

// Roughly the number of machine instructions that the ops take, each run once.
int Cost(const Program& program, std::span<const Op> ops);

// The same for an if, on average. `counts` is null where it has not been seen to run.
double CostOfIf(const LoopCounts* counts, double body_cost);

// Whether arithmetic ops keep to cells that may be touched for the sake of cell[tested] alone.
bool MaySpeculate(const Program& program, std::span<const Op> ops, int32_t tested);

}  // namespace bfbench
