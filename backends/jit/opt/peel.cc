// Loop peeling: the first trips get code of their own.
//
// The loop that remains is then entered with what a trip leaves behind, so promotion finds the same
// constants and values on both edges into it. A loop that seldom repeats becomes straight code with
// the rest out of line.
#include "backends/jit/opt/opt.h"

namespace bfbench::jit {

void Peel(lir::Function& function, Loop& loop) {
  for (int trip = 1; trip <= loop.peeled_trips; ++trip) {
    const Loop rest = CopyOf(function, loop);
    ScaleFrequencies(function, loop, 1 - loop.odds_of_repeating);
    ScaleFrequencies(function, rest, loop.odds_of_repeating);
    if (trip == loop.peeled_trips && loop.after_peeling != lir::kNoBlock) {
      lir::Block& between = function.blocks[loop.after_peeling];
      between.frequency = function.blocks[loop.header].frequency * loop.odds_of_repeating;
      between.edges.back().target = rest.header;
      RedirectBackEdges(function, loop, loop.after_peeling);
    } else {
      RedirectBackEdges(function, loop, rest.header);
    }
    loop = rest;
  }
}

}  // namespace bfbench::jit
