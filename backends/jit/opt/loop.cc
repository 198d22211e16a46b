#include "backends/jit/opt/loop.h"

namespace bfbench::jit {

Loop CopyOf(lir::Function& function, const Loop& loop) {
  const lir::BlockId distance = static_cast<lir::BlockId>(function.blocks.size()) - loop.header;
  for (lir::BlockId id = loop.header; id < loop.end; ++id) {
    for (lir::Edge& edge : function.blocks[function.Add(function.blocks[id])].edges) {
      if (edge.target >= loop.header && edge.target < loop.end) edge.target += distance;
    }
  }
  Loop copy = loop;
  copy.header += distance;
  copy.end += distance;
  return copy;
}

void RedirectBackEdges(lir::Function& function, const Loop& loop, lir::BlockId target) {
  for (lir::BlockId id = loop.header; id < loop.end; ++id) {
    for (lir::Edge& edge : function.blocks[id].edges) {
      if (edge.target == loop.header) edge.target = target;
    }
  }
}

void ScaleFrequencies(lir::Function& function, const Loop& loop, float factor) {
  for (lir::BlockId id = loop.header; id < loop.end; ++id) function.blocks[id].frequency *= factor;
}

}  // namespace bfbench::jit
