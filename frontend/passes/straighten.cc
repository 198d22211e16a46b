// Compare and if-else idioms steer by moving the pointer: their inner loops end in different places
// for different values, and later ones bring it back. No rule that needs fixed offsets can see
// through that, but on any one path the offsets are fixed. So this pass follows every path through
// a short loop, from what is known on entry, and merges them into one tree of choices.
//
// If the paths cover every case, the tree takes the loop's place. Otherwise the conditions that
// rule out the missing cases become guards, and the tree, which changes nothing when one fails, is
// put in front of the loop. Every path leaves the loop's cell zero, so the loop then runs only when
// a guard has failed.
#include <algorithm>

#include "frontend/analysis/cost.h"
#include "frontend/analysis/known_cells.h"
#include "frontend/analysis/lowering.h"
#include "frontend/analysis/paths.h"
#include "frontend/passes/passes.h"

namespace bfbench {
namespace {

constexpr int32_t kMaxOps = 48;
constexpr size_t kMaxPaths = 12;
constexpr int kMaxCost = 72;
constexpr int kMaxGuardedCost = 48;

// Merges paths that agree on their first `depth` conditions.
SymbolicTape Merge(std::span<const Path> paths, size_t depth, std::vector<Condition>& guards) {
  if (depth == paths.front().conditions.size()) return paths.front().tape;
  const Condition& first = paths.front().conditions[depth];
  const auto other_side = std::ranges::find_if(
      paths, [&](const Path& path) { return path.conditions[depth].is_zero != first.is_zero; });
  SymbolicTape tape = Merge({paths.begin(), other_side}, depth + 1, guards);
  if (other_side != paths.end()) {
    SymbolicTape if_zero = Merge({other_side, paths.end()}, depth + 1, guards);
    if (first.is_zero) std::swap(tape, if_zero);
    tape.MergeIf(first.tested, if_zero);
  } else if (std::ranges::find(guards, first) == guards.end()) {
    guards.push_back(first);
  }
  return tape;
}

// Guards are a gamble. It takes a profile to show that the loops are as short as the paths that
// were followed, and that there are mispredictions to be saved.
bool GuardsPay(const PassContext& context, std::span<const Op> loop) {
  double surprises = 0;
  for (const Op& op : loop) {
    const LoopCounts* counts = context.Observed(op.source);
    if ((!op.opens() && op.kind != OpKind::kScan) || counts == nullptr) continue;
    if (counts->trips_per_entry() > (&op == loop.data() ? 1 : 2)) return false;
    surprises += counts->share_surprising();
  }
  return surprises >= 0.1;
}

// Appends what stands for all of `loop` and returns true, or appends what is to go before it.
bool Straighten(Program& program, const PassContext& context, const KnownCells& known,
                std::span<const Op> loop, std::vector<Op>& out) {
  const Op& head = loop.front();
  Algebra algebra(program.width());
  SymbolicTape start(algebra);
  for (const auto [offset, value] : known.facts()) start.Set(offset, algebra.Constant(value));
  std::vector<Path> paths = AllPaths(algebra, program, loop, start);
  std::erase_if(paths, [](const Path& path) { return path.shift != 0; });
  if (paths.empty() || paths.size() > kMaxPaths) return false;

  // Only the paths that enter the loop are put under the guards.
  const Formula tested = start.Get(head.offset);
  if (tested.Is(0)) return false;
  if (!tested.is_constant() && paths.back().conditions.front().is_zero) paths.pop_back();
  if (paths.empty()) return false;
  std::vector<Condition> guards;
  SymbolicTape end = Merge(paths, tested.is_constant() ? 0 : 1, guards);
  if (!guards.empty() && !(end.Get(head.offset).Is(0) && GuardsPay(context, loop))) return false;
  end.MergeIf(tested, start);
  end.MergeIf(Guarded(algebra, guards, algebra.Constant(1)), start);

  std::vector<Assignment> changes = end.changes();
  std::erase_if(changes, [&](const Assignment& one) { return one.value == start.Get(one.offset); });
  std::vector<Op> ops;
  if (!Lower(algebra, std::move(changes), head.source, program, ops) ||
      Cost(program, ops) > (guards.empty() ? kMaxCost : kMaxGuardedCost) ||
      !MaySpeculate(program, ops, head.offset)) {
    return false;
  }
  out.insert(out.end(), ops.begin(), ops.end());
  context.Record(guards.empty() ? Rewrite::kLoopStraightened : Rewrite::kGuardedStraightening,
                 head.source);
  if (!guards.empty()) context.ExpectNoEntries(head.source);
  return guards.empty();
}

}  // namespace

void StraightenLoops(Program& program, const PassContext& context) {
  const std::vector<Op>& ops = program.ops;
  const auto is_candidate = [&](const Op& op) {
    if (!op.opens() || &ops[op.arg] - &op > kMaxOps) return false;
    const std::span<const Op> body(&op + 1, &ops[op.arg]);
    const LoopCounts* counts = context.Observed(op.source);
    return Steers(body) && (counts == nullptr || counts->trips_that_moved == 0) &&
           IsExplorable(body, context.profile);
  };
  if (std::ranges::none_of(ops, is_candidate)) return;

  std::vector<Op> out;
  KnownCells known(program);
  int32_t done = -1;  // The last op of the latest loop to be replaced.
  for (int32_t index = 0; index < std::ssize(ops); known.Step(index++)) {
    if (index <= done) continue;
    const Op& op = ops[index];
    if (is_candidate(op) && Straighten(program, context, known, {&op, &ops[op.arg] + 1}, out)) {
      done = op.arg;
    } else {
      out.push_back(op);
    }
  }
  program.ops = std::move(out);
  LinkBrackets(program.ops);
}

}  // namespace bfbench
