// A stretch of arithmetic is run on formulas and written out again, so that each cell is computed
// once. A copy through a temporary, `[1] += [0]; [2] += [0]; [0] = 0; [0] += [2]; [2] = 0`, becomes
// `[1] += [0]; [0] += [2]; [2] = 0`.
//
// Nothing can look at the tape within the stretch, so only its net effect matters. The normal form
// can lose sharing, so it is used only where it costs less.
#include <algorithm>
#include <functional>

#include "frontend/analysis/cost.h"
#include "frontend/analysis/lowering.h"
#include "frontend/passes/passes.h"
#include "frontend/passes/stretches.h"

namespace bfbench {
namespace {

// A stretch is cut at either limit, since the tape of formulas is searched cell by cell.
constexpr size_t kMaxOps = 256;
constexpr size_t kMaxCells = 32;

// Only where an op meets a cell that an earlier one has changed is there anything to merge.
bool ReusesACell(const Program& program, std::span<const Op> ops) {
  absl::InlinedVector<int32_t, kMaxCells> changed;
  bool reuses = false;
  const auto check = [&](int32_t offset) { reuses |= std::ranges::count(changed, offset) > 0; };
  for (const Op& op : ops) {
    ForEachRead(program, op, check);
    ForEachWrite(program, op, check);
    if (reuses) return true;
    ForEachWrite(program, op, [&](int32_t offset) { changed.push_back(offset); });
  }
  return false;
}

// Both append the first of their ops to `out`, merged if that is better, and return how many they
// took.

size_t Merge(Program& program, const PassContext& context, std::span<const Op> stretch,
             std::vector<Op>& out) {
  Algebra algebra(program.width());
  SymbolicTape tape(algebra);
  size_t taken = 0;
  while (taken < stretch.size() && tape.changes().size() < kMaxCells && !algebra.exhausted()) {
    tape.Run(program, stretch[taken++]);
  }
  stretch = stretch.first(taken);

  const size_t start = out.size();
  if (Lower(algebra, tape.changes(), stretch.front().source, program, out) &&
      Cost(program, std::span(out).subspan(start)) < Cost(program, stretch)) {
    context.Record(Rewrite::kBlockMerged, stretch.front().source);
  } else {
    out.resize(start);
    out.insert(out.end(), stretch.begin(), stretch.end());
  }
  return taken;
}

size_t MergeSome(Program& program, const PassContext& /*context*/, RewriteCache& cache,
                 std::span<const Op> ahead, std::vector<Op>& out) {
  const std::span<const Op> stretch = LeadingArithmetic(ahead);
  if (ReusesACell(program, stretch))
    return cache.Apply(stretch, out, std::bind_front(Merge, std::ref(program)));
  out.insert(out.end(), stretch.begin(), stretch.end());
  return stretch.size();
}

}  // namespace

void MergeStraightLines(Program& program, const PassContext& context) {
  RewriteStretches(program, context, kMaxOps, MergeSome);
}

}  // namespace bfbench
