// `>+>+<<` becomes `[1] += 1; [2] += 1`.
//
// The pointer is left lagging behind where the source would have it, and each op adds the lag to
// its offsets. A body must end with the lag that it started with, so that its loop tests the right
// cell; that one move, and one at the end of the program, are all that remain.
#include "frontend/passes/passes.h"

namespace bfbench {

void DeferMoves(Program& program, const PassContext& context) {
  std::vector<Op>& ops = program.ops;
  struct Open {
    int32_t index;
    int32_t lag;
  };
  std::vector<Open> open;
  int32_t lag = 0;
  uint32_t last_move = 0;
  size_t written = 0;
  // The lag has changed only if a move was taken out, which left room for this one.
  const auto catch_up = [&](int32_t wanted) {
    if (lag != wanted) ops[written++] = Op{OpKind::kMove, last_move, 0, lag - wanted};
    lag = wanted;
  };

  for (const Op op : ops) {
    if (op.kind == OpKind::kMove) {
      lag += op.arg;
      last_move = op.source;
      continue;
    }
    if (op.closes()) catch_up(open.back().lag);
    const auto index = static_cast<int32_t>(written++);
    ops[index] = op;
    ops[index].Shift(lag);
    if (op.opens()) open.push_back({index, lag});
    if (op.closes()) {
      ops[index].arg = open.back().index;
      ops[open.back().index].arg = index;
      open.pop_back();
    }
  }
  catch_up(0);

  if (written < ops.size()) context.Record(Rewrite::kMoveDeferred, last_move);
  ops.resize(written);
}

}  // namespace bfbench
