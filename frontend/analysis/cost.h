// What ops cost to run, and whether they may run where the source would have skipped them.
#pragma once

#include <span>

#include "frontend/analysis/loop_profile.h"
#include "frontend/ir.h"

namespace bfbench {

// Roughly the number of machine instructions that the ops take, each run once.
int Cost(const Program& program, std::span<const Op> ops);

// The same for an if, on average. `counts` is null where it has not been seen to run.
double CostOfIf(const LoopCounts* counts, double body_cost);

// Whether arithmetic ops keep to cells that may be touched for the sake of cell[tested] alone.
bool MaySpeculate(const Program& program, std::span<const Op> ops, int32_t tested);

}  // namespace bfbench
