// A byte has only 256 values, so whatever is computed from one byte can be looked up instead.
#pragma once

#include <vector>

#include "frontend/analysis/symbolic_tape.h"

namespace bfbench {

// Replaces each part of the formulas that depends on a single cell, or on a single sum of cells,
// and that takes at least `fewest_steps` steps other than adding and scaling. Returns whether there
// was such a part. There never is for cells wider than a byte.
bool Tabulate(Algebra& algebra, std::vector<Assignment>& assignments, int fewest_steps);

}  // namespace bfbench
