// If-conversion of short loops (`straighten`).
//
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
#include <functional>

#include "frontend/analysis/cost.h"
#include "frontend/analysis/known_cells.h"
#include "frontend/analysis/lowering.h"
#include "frontend/analysis/paths.h"
#include "frontend/passes/known_prefix.h"
#include "frontend/passes/passes.h"
#include "frontend/passes/rewrite_cache.h"

namespace bfbench {
namespace {

// Both bound the time spent on a loop whose tree would cost too much anyway.
constexpr int32_t kMaxOps = 48;
constexpr size_t kMaxPaths = 12;
// In the units of Cost: three mispredicted branches, or two where the loop has to stay as well.
constexpr int kMaxCost = 72;
constexpr int kMaxGuardedCost = 48;
// Each step of a scan multiplies the paths, and the tree computes them all.
constexpr int kMaxScanSteps = 2;
// Guarded code must save a misprediction on one entry in ten to pay for computing every path.
constexpr double kFewestSurprises = 0.1;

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
  return surprises >= kFewestSurprises;
}

// For a loop behind its known values. Appends what stands for all of the loop and returns true, or
// appends what is to go before it.
bool Straighten(Program& program, const PassContext& context, std::span<const Op> known_and_loop,
                std::vector<Op>& out) {
  Algebra algebra(program.width());
  SymbolicTape start(algebra);
  const std::span<const Op> loop = RunKnownValues(program, known_and_loop, start);
  const Op& head = loop.front();
  const auto decline = [&](std::string_view reason) {
    return context.Decline(Pass::kStraighten, head.source, reason);
  };
  std::vector<Path> paths = AllPaths(algebra, program, loop, start, kMaxScanSteps);
  std::erase_if(paths, [](const Path& path) { return path.shift != 0; });
  if (paths.size() > kMaxPaths) return decline("has too many paths");

  // Only the paths that enter the loop are put under the guards.
  const Formula tested = start.Get(head.offset);
  if (tested.Is(0)) return false;
  if (!tested.is_constant() && !paths.empty() && paths.back().conditions.front().is_zero)
    paths.pop_back();
  if (paths.empty()) return decline("no short path ends where it began");
  std::vector<Condition> guards;
  SymbolicTape end = Merge(paths, tested.is_constant() ? 0 : 1, guards);
  if (!guards.empty() && !(end.Get(head.offset).Is(0) && GuardsPay(context, loop))) {
    return decline("some of its paths are long or end elsewhere");
  }
  end.MergeIf(tested, start);
  end.MergeIf(Guarded(algebra, guards, algebra.Constant(1)), start);

  std::vector<Op> ops;
  if (!Lower(algebra, ChangesSince(start, end), head.source, program, ops)) {
    return decline(kTooComplex);
  }
  if (Cost(program, ops) > (guards.empty() ? kMaxCost : kMaxGuardedCost)) {
    return decline(kBranchesAreCheaper);
  }
  if (!MaySpeculate(program, ops, head.offset)) return decline(kTooFar);
  out.insert(out.end(), ops.begin(), ops.end());
  context.Record(guards.empty() ? Rewrite::kLoopStraightened : Rewrite::kGuardedStraightening,
                 head.source);
  if (!guards.empty()) context.ExpectNoEntries(head.source);
  return guards.empty();
}

// Puts in front of `loop` the known values of the cells near it. Values that no path would read are
// left out, as they would keep like loops from sharing one result.
std::vector<Op> WithKnownValues(const Program& program, const KnownCells& known,
                                std::span<const Op> loop) {
  int64_t lowest = loop.front().offset;
  int64_t highest = lowest;
  int64_t drift = 0;
  const auto include = [&](int64_t offset) {
    lowest = std::min(lowest, offset);
    highest = std::max(highest, offset);
  };
  for (const Op& op : loop) {
    if (op.moves())
      drift += std::abs(op.arg) * int64_t{op.kind == OpKind::kScan ? kMaxScanSteps : 1};
    if (op.kind != OpKind::kMove && op.kind != OpKind::kUpdate) include(op.offset);
    ForEachRead(program, op, include);
    ForEachWrite(program, op, include);
  }
  std::vector<Op> ops;
  for (const auto [offset, value] : known.facts()) {
    if (offset < lowest - drift || offset > highest + drift) continue;
    AppendKnownValue(program.width(), loop.front(), offset, value, ops);
  }
  std::ranges::sort(ops, {}, &Op::offset);
  ops.insert(ops.end(), loop.begin(), loop.end());
  return ops;
}

}  // namespace

void StraightenLoops(Program& program, const PassContext& context) {
  const std::vector<Op>& ops = program.ops;
  const LoopTree loops(program);
  const auto is_candidate = [&](const Op& op) {
    if (!op.opens() || &ops[op.arg] - &op > kMaxOps) return false;
    const CodeSummary& body = loops.At(ops[op.arg].arg).body;
    if (!body.steers() || body.does_io()) return false;
    const LoopCounts* counts = context.Observed(op.source);
    return (counts == nullptr || counts->trips_that_moved == 0) &&
           !WalksFurther({&op + 1, &ops[op.arg]}, context.profile, kMaxScanSteps);
  };
  if (std::ranges::none_of(ops, is_candidate)) return;

  std::vector<Op> out;
  out.reserve(ops.size());
  RewriteCache cache(context);
  KnownCells known(program, loops);
  int32_t done = -1;  // The last op of the latest loop to be replaced.
  for (int32_t index = 0; index < std::ssize(ops); known.Step(index++)) {
    if (index <= done) continue;
    const Op& op = ops[index];
    if (is_candidate(op) && cache.Apply(WithKnownValues(program, known, {&op, &ops[op.arg] + 1}),
                                        out, std::bind_front(Straighten, std::ref(program))) != 0) {
      done = op.arg;
    } else {
      out.push_back(op);
    }
  }
  program.ops = std::move(out);
  LinkBrackets(program.ops);
}

}  // namespace bfbench
