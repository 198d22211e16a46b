// `[ ... [-]]` becomes an if.
//
// Where the tested cell is known to be zero at the end of the body, the loop never goes round. That
// holds wherever the body has moved the pointer, since the test moves with it.
#include "frontend/analysis/known_cells.h"
#include "frontend/passes/passes.h"

namespace bfbench {

void FindIfs(Program& program, const PassContext& context) {
  const LoopTree loops(program);
  KnownCells known(program, loops);
  for (int32_t index = 0; index < std::ssize(program.ops); ++index) {
    Op& end = program.ops[index];
    const bool runs_once = end.kind == OpKind::kEndLoop && known.At(end.offset) == 0;
    known.Step(index);
    if (!runs_once) continue;
    end.kind = OpKind::kEndIf;
    program.ops[end.arg].kind = OpKind::kIf;
    context.Record(Rewrite::kLoopToIf, program.ops[end.arg].source);
  }
}

}  // namespace bfbench
