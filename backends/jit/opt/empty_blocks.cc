// Jump threading of the simplest kind: an edge to a block that only jumps goes to that jump's
// target.
//
// Promotion gives many edges a block in case they need code, and allocation finds that they do not.
#include "backends/jit/opt/opt.h"

namespace bfbench::jit {

void BypassEmptyBlocks(lir::Function& function) {
  constexpr int kLongestChain = 4;  // An empty loop is a chain without an end.
  for (lir::Block& block : function.blocks) {
    for (lir::Edge& edge : block.edges) {
      for (int link = 0; link < kLongestChain; ++link) {
        const lir::Block& target = function.blocks[edge.target];
        if (target.code.size() != 1 || target.edges.size() != 1) break;
        edge.target = target.edges.front().target;
      }
    }
  }
}

}  // namespace bfbench::jit
