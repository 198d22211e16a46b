// Where KnownCells knows a cell's value, the value takes the cell's place: `[1] += 2*[0]` with [0]
// known to be 3 is `[1] += 6`, a store of what is there already goes, and so does a test whose
// outcome is known.
#include "frontend/analysis/known_cells.h"
#include "frontend/analysis/lowering.h"
#include "frontend/passes/passes.h"

namespace bfbench {
namespace {

// Both return false, having appended nothing, where they know no better than `op`.

bool SpecializeSimple(const Program& program, const KnownCells& known, Op op,
                      std::vector<Op>& out) {
  const std::optional<uint64_t> old = known.At(op.offset);
  const std::optional<uint64_t> source = op.has_source_cell() ? known.At(op.arg) : 1;
  const bool adds = op.kind == OpKind::kAdd || op.kind == OpKind::kMulAdd;
  if (!source) {
    if (!adds || old != 0) return false;
    op.kind = OpKind::kCopy;
    out.push_back(op);
    return true;
  }

  const CellWidth width = program.width();
  const bool sets = !adds || old;
  const uint64_t value = width.Wrap(*source * op.value + (adds ? old.value_or(0) : 0));
  if (sets ? old == value : value == 0) return true;
  const OpKind kind = sets ? OpKind::kSet : OpKind::kAdd;
  if (kind == op.kind || !std::in_range<int32_t>(width.Signed(value))) return false;
  out.push_back(Op{kind, op.source, op.offset, 0, static_cast<int32_t>(width.Signed(value))});
  return true;
}

bool SpecializeUpdate(Program& program, const KnownCells& known, const Op& op,
                      std::vector<Op>& out) {
  std::vector<std::pair<int32_t, uint64_t>> facts;
  ForEachRead(program, op, [&](int32_t offset) {
    if (const std::optional<uint64_t> value = known.At(offset)) facts.emplace_back(offset, *value);
  });
  if (facts.empty()) return false;

  Algebra algebra(program.width());
  SymbolicTape tape(algebra);
  for (const auto& [offset, value] : facts) tape.Set(offset, algebra.Constant(value));
  tape.Run(program, op);
  std::vector<Assignment> changes = tape.changes();
  std::erase_if(changes, [&](const Assignment& change) {
    return change.value.is_constant() && known.At(change.offset) == change.value.constant;
  });
  return Lower(algebra, std::move(changes), op.source, program, out);
}

}  // namespace

void PropagateConstants(Program& program, const PassContext& context) {
  const std::vector<Op>& ops = program.ops;
  KnownCells known(program);
  for (int32_t index = 0; index < std::ssize(ops); ++index) known.Step(index);
  known.Restart();

  std::vector<Op> out;
  out.reserve(ops.size());
  std::vector<bool> dropped(ops.size());
  for (int32_t index = 0; index < std::ssize(ops); ++index) {
    const Op& op = ops[index];
    const std::optional<uint64_t> cell = known.At(op.offset);
    if (op.opens() && cell == 0) {
      context.Record(Rewrite::kDeadLoop, op.source);
      index = op.arg;
      continue;
    }

    const bool searches = op.kind == OpKind::kScan || op.kind == OpKind::kExit;
    if ((op.kind == OpKind::kIf && cell) || (searches && cell == program.width().Wrap(op.value))) {
      if (op.opens()) dropped[op.arg] = true;
      context.Record(Rewrite::kBranchResolved, op.source);
    } else if (op.kind == OpKind::kUpdate
                   ? SpecializeUpdate(program, known, op, out)
                   : op.is_arithmetic() && SpecializeSimple(program, known, op, out)) {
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
