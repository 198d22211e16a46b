// `>+>+<<` becomes `[1] += 1; [2] += 1`.
//
// The pointer is left lagging behind where the source would have it, and each op adds the lag to
// its offsets. A body must end with the lag that it started with, so that its loop tests the right
// cell; that one move, and one at the end of the program, are all that remain.
#include "frontend/passes/passes.h"

namespace bfbench {

void DeferMoves(Program& program, const PassContext& context) {
  std::vector<Op>& ops = program.ops;
  std::vector<int32_t> lags_on_entry;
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
    if (op.opens()) lags_on_entry.push_back(lag);
    if (op.closes()) {
      catch_up(lags_on_entry.back());
      lags_on_entry.pop_back();
    }
    ops[written++] = op.Shifted(lag);
  }
  catch_up(0);

  if (written < ops.size()) context.Record(Rewrite::kMoveDeferred, last_move);
  ops.resize(written);
  LinkBrackets(ops);
}

}  // namespace bfbench
