// A C compiler may drop the stores of a loop that never ends, as nothing can see them. Such a loop
// would then never fault on the tape's guard pages. So the code has a few volatile reads, like the
// stack probes of a function with a large frame.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "frontend/ir.h"

namespace bfbench {

// Asks for a probe wherever a cell lies far from the last one probed, and on each trip of a loop
// that moves. Loops that stay in one place get none, so their cells can live in registers.
class ProbePlanner {
 public:
  // The offsets to probe just before `op`. Takes every op of the program, in order.
  std::vector<int32_t> Before(const Program& program, const Op& op);

 private:
  struct Place {
    int64_t pointer = 0;                // The sum of all moves so far.
    int64_t unknown_moves = 0;          // Counts scans, and loops and ifs that move.
    std::optional<int64_t> probed = 0;  // On the scale of `pointer`.
  };

  Place place_;
  std::vector<Place> open_;  // At each bracket that is not yet closed.
};

}  // namespace bfbench
