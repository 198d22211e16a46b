// Where KnownCells knows a cell's value, the value takes the cell's place: `[1] += 2*[0]` with [0]
// known to be 3 is `[1] += 6`, a store of what is there already goes, and so does a test whose
// outcome is known.
#include <functional>

#include "frontend/analysis/known_cells.h"
#include "frontend/analysis/lowering.h"
#include "frontend/passes/known_prefix.h"
#include "frontend/passes/passes.h"
#include "frontend/passes/rewrite_cache.h"

namespace bfbench {
namespace {

// Appends what stands for `op` and returns true, unless that would be `op` itself.
bool SpecializeSimple(CellWidth width, const KnownCells& known, const Op& op,
                      std::vector<Op>& out) {
  const auto becomes = [&](OpKind kind, uint64_t value) {
    if (kind == op.kind || !std::in_range<int32_t>(width.Signed(value))) return false;
    out.push_back(Op{kind, op.source, op.offset, kind == OpKind::kCopy ? op.arg : 0,
                     static_cast<int32_t>(width.Signed(value))});
    return true;
  };
  const auto at = [&](int32_t offset) { return known.At(offset); };
  if (const KnownValue result = FoldSimple(width, op, at)) {
    return result == at(op.offset) || becomes(OpKind::kSet, *result);
  }
  if (op.kind == OpKind::kCopy) return false;

  // What an add or a multiply-add adds is what it would store in a cell that held zero.
  Op from_zero = op;
  from_zero.kind = op.kind == OpKind::kAdd ? OpKind::kSet : OpKind::kCopy;
  if (const KnownValue gain = FoldSimple(width, from_zero, at)) {
    return gain == 0 || becomes(OpKind::kAdd, *gain);
  }
  return at(op.offset) == 0 && becomes(OpKind::kCopy, op.value);
}

// For an update behind its known values. Returns 0 where it cannot be lowered.
size_t SimplifyUpdate(Program& program, const PassContext& /*context*/, std::span<const Op> ops,
                      std::vector<Op>& out) {
  Algebra algebra(program.width());
  SymbolicTape start(algebra);
  const Op& update = RunKnownValues(program, ops, start).front();
  SymbolicTape end = start;
  end.Run(program, update);
  return Lower(algebra, ChangesSince(start, end), update.source, program, out) ? 1 : 0;
}

// As SpecializeSimple, for an update.
bool SpecializeUpdate(Program& program, const KnownCells& known, RewriteCache& cache, const Op& op,
                      std::vector<Op>& out) {
  std::vector<Op> ops;
  const auto add_if_known = [&](int32_t offset) {
    if (const KnownValue value = known.At(offset)) {
      AppendKnownValue(program.width(), op, offset, *value, ops);
    }
  };
  ForEachRead(program, op, add_if_known);
  if (ops.empty()) return false;
  ForEachWrite(program, op, add_if_known);
  ops.push_back(op);
  return cache.Apply(ops, out, std::bind_front(SimplifyUpdate, std::ref(program))) != 0;
}

}  // namespace

void PropagateConstants(Program& program, const PassContext& context) {
  const std::vector<Op>& ops = program.ops;
  const LoopTree loops(program);
  KnownCells known(program, loops);
  for (int32_t index = 0; index < std::ssize(ops); ++index) known.Step(index);
  known.Restart();

  RewriteCache cache(context);
  std::vector<Op> out;
  out.reserve(ops.size());
  std::vector<bool> dropped(ops.size());
  for (int32_t index = 0; index < std::ssize(ops); ++index) {
    const Op& op = ops[index];
    const bool searches = op.kind == OpKind::kScan || op.kind == OpKind::kExit;
    const KnownValue cell = op.opens() || searches ? known.At(op.offset) : std::nullopt;
    if (op.opens() && cell == 0) {
      context.Record(Rewrite::kDeadLoop, op.source);
      index = op.arg;
      continue;
    }

    if ((op.kind == OpKind::kIf && cell) || (searches && cell == program.width().Wrap(op.value))) {
      if (op.opens()) dropped[op.arg] = true;
      context.Record(Rewrite::kBranchResolved, op.source);
    } else if (op.kind == OpKind::kUpdate
                   ? SpecializeUpdate(program, known, cache, op, out)
                   : op.is_arithmetic() && SpecializeSimple(program.width(), known, op, out)) {
      context.Record(Rewrite::kConstantUsed, op.source);
    } else if (!dropped[index]) {
      out.push_back(op);
    }
    known.Step(index);
  }
  program.ops = std::move(out);
  LinkBrackets(program.ops);
}

}  // namespace bfbench
