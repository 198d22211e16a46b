// A hot loop cut out of the running program, to be optimised and compiled on its own.
#pragma once

#include <vector>

#include "backends/tiered/sites.h"

namespace bfbench {

// Its pointer starts at the cell that the loop tests, wherever in the program that is.
struct Fragment {
  Program program;
  LoopProfile profile;
  std::vector<Resumption> exits;
  jit::FuelExits fuel_exits;
};

// For the loop or if at ops[root].
Fragment CutFragment(const Program& program, const Sites& sites, int32_t root, double warm_up);

}  // namespace bfbench
