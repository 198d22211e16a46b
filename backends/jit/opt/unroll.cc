// Loop unrolling: copies of the body follow one another, each with its own test.
//
// Only the last copy jumps back, and promotion then moves the pointer once for all of them.
#include "backends/jit/opt/opt.h"

namespace bfbench::jit {

void Unroll(lir::Function& function, const Loop& loop) {
  ScaleFrequencies(function, loop, 1.0F / static_cast<float>(loop.unroll));
  Loop last = loop;
  for (int copy = 1; copy < loop.unroll; ++copy) {
    const Loop next = CopyOf(function, last);
    RedirectBackEdges(function, last, next.header);
    last = next;
  }
  RedirectBackEdges(function, last, loop.header);
}

}  // namespace bfbench::jit
