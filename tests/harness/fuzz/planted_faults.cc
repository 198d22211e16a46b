// Mistakes of the kind that optimisers and code generators really make.
#include <algorithm>
#include <cstdlib>
#include <span>

#include "tests/harness/fuzz/faulty_backend.h"

namespace bfbench::fuzz {
namespace {

using enum OpKind;

// Turns an op into one that does nothing.
void Cancel(Op& op) {
  op.kind = kMove;
  op.arg = 0;
}

bool HasKinds(std::span<const Op> ops, std::initializer_list<OpKind> kinds) {
  return ops.size() >= kinds.size() &&
         std::ranges::equal(ops.first(kinds.size()), kinds, {},
                            [](const Op& op) -> OpKind { return op.kind; });
}

// Calls `visit` with the ops from each place where `kinds` follow one another.
template <typename Visit>
void ForEachMatch(Program& program, std::initializer_list<OpKind> kinds, Visit visit) {
  for (std::span<Op> ops = program.ops; !ops.empty(); ops = ops.subspan(1)) {
    if (HasKinds(ops, kinds)) visit(ops);
  }
}

void MakeIf(Program& program, Op& loop) {
  loop.kind = kIf;
  program.ops[loop.arg].kind = kEndIf;
}

void EvenStepClears(Program& program) {
  ForEachMatch(program, {kLoop, kAdd, kEndLoop}, [](std::span<Op> ops) { ops[1].value = -1; });
}

void MultiplyIgnoresStep(Program& program) {
  ForEachMatch(program, {kLoop, kAdd, kMove, kAdd, kMove, kEndLoop}, [](std::span<Op> ops) {
    if (ops[2].arg == -ops[4].arg && ops[1].value < 0 && ops[1].value % 2 != 0) ops[1].value = -1;
  });
}

void MultiplyIgnoresImbalance(Program& program) {
  ForEachMatch(program, {kLoop, kAdd, kMove, kAdd, kMove, kEndLoop}, [](std::span<Op> ops) {
    if (ops[1].value == -1) ops[4].arg = -ops[2].arg;
  });
}

void SearchIgnoresMismatch(Program& program) {
  ForEachMatch(program, {kLoop, kAdd, kMove, kAdd, kEndLoop}, [](std::span<Op> ops) {
    if (ops[1].value * ops[3].value < 0) ops[1].value = -ops[3].value;
  });
}

void DeadLoopIgnoresMove(Program& program) {
  ForEachMatch(program, {kEndLoop, kMove, kLoop}, [&](std::span<Op> ops) {
    if (std::abs(ops[1].arg) > 8) std::for_each(&ops[2], &program.ops[ops[2].arg] + 1, Cancel);
  });
}

void IfIgnoresLaterAddition(Program& program) {
  ForEachMatch(program, {kLoop, kAdd, kEndLoop, kAdd, kEndLoop},
               [&](std::span<Op> ops) { MakeIf(program, program.ops[ops[4].arg]); });
}

void FoldWrapsAtOneByte(Program& program) {
  ForEachMatch(program, {kAdd},
               [](std::span<Op> ops) { ops[0].value = CellWidth(8).Signed(ops[0].value); });
}

void EmptyLoopRemoved(Program& program) {
  ForEachMatch(program, {kLoop, kEndLoop}, [&](std::span<Op> ops) { MakeIf(program, ops[0]); });
}

void StoreDroppedBeforeRead(Program& program) {
  for (const OpKind store : {kAdd, kSet}) {
    ForEachMatch(program, {store, kRead}, [](std::span<Op> ops) {
      if (ops[0].offset == ops[1].offset) Cancel(ops[0]);
    });
  }
}

void StaleConstantInLoop(Program& program) {
  ForEachMatch(program, {kSet, kLoop}, [&](std::span<Op> ops) {
    for (Op& op : std::span(&ops[2], &program.ops[ops[1].arg])) {
      if (op.moves()) return;
      if (op.kind == kAdd && op.offset == ops[0].offset) {
        op.kind = kSet;
        op.value += ops[0].value;
        return;
      }
    }
  });
}

void LastOpDropped(Program& program, OpKind kind) {
  if (!program.ops.empty() && program.ops.back().kind == kind) program.ops.pop_back();
}

void MoveOf128IsNegative(Program& program) {
  ForEachMatch(program, {kMove}, [](std::span<Op> ops) {
    if (ops[0].arg == 128) ops[0].arg = -128;
  });
}

void DisplacementOf128IsNegative(Program& program) {
  ForEachMatch(program, {kAdd}, [&](std::span<Op> ops) {
    if (ops[0].offset * program.width().bytes() == 128) ops[0].offset *= -1;
  });
}

void OffsetHasSixteenBits(Program& program) {
  for (Op& op : program.ops) op.offset = static_cast<int16_t>(op.offset);
}

void FactorHasThirtyTwoBits(Program& program) {
  for (Update& update : program.updates) {
    for (Node& node : update.nodes) {
      if (node.kind == NodeKind::kAddScaled) node.constant = static_cast<int32_t>(node.constant);
    }
  }
}

void FarMultiplyUnguarded(Program& program) {
  ForEachMatch(program, {kIf, kMulAdd, kSet, kEndIf}, [](std::span<Op> ops) {
    if (ops[1].arg != ops[0].offset || ops[2].offset != ops[0].offset || ops[2].value != 0) return;
    Cancel(ops[0]);
    Cancel(ops[3]);
  });
}

void BracketStackOverflows(Program& program) {
  int depth = 0;
  for (const Op& op : program.ops) {
    depth += op.depth_change();
    if (depth > 16) std::abort();
  }
}

void RetraceLandsShort(Program& program) {
  ForEachMatch(program, {kMark}, [](std::span<Op> ops) {
    if (ops[0].value != 0 && ops[0].arg < 0) ++ops[0].arg;
  });
}

template <typename Stops>
bool Scan(Running& run, const Op& op, Stops stops) {
  if (op.kind != kScan) return false;
  const uint64_t wanted = run.program().width().Wrap(op.value);
  for (int64_t trip = 0; !stops(run.Get(op.offset) ^ wanted, trip); ++trip) run.Move(op.arg);
  return true;
}

// After four scalar steps, the last lane of each 64-byte vector is missing from the mask.
bool VectorMaskOffByOne(Running& run, const Op& op) {
  const int64_t stride = int64_t{std::abs(op.arg)} * run.program().width().bytes();
  return Scan(run, op, [&](uint64_t difference, int64_t trip) {
    const int64_t lanes = 64 / stride;
    return difference == 0 && (trip < 4 || lanes < 2 || (trip - 4) % lanes != lanes - 1);
  });
}

bool ScanComparesLowByte(Running& run, const Op& op) {
  return Scan(run, op, [](uint64_t difference, int64_t) { return (difference & 0xff) == 0; });
}

bool ScanOfStrideSevenSpins(Running& run, const Op& op) {
  while (op.kind == kScan && op.arg == -7 && run.Get(op.offset) != 0) run.Move(0);
  return false;
}

bool EndOfInputIs255(Running& run, const Op& op) {
  if (op.kind != kRead) return false;
  const uint64_t before = run.Get(op.offset);
  const uint64_t after = run.Read(before);
  run.Set(op.offset, after == before ? after : after & 0xff);
  return true;
}

template <typename Evaluate>
uint64_t ValueOf(Running& run, const Op& op, uint16_t index, Evaluate evaluate) {
  std::array<uint64_t, Update::kMaxNodes> values;
  values[0] = 0;
  for (uint16_t i = 0; i <= index; ++i) {
    const Node& node = run.program().updates[op.arg].nodes[i];
    values[i] = run.program().width().Wrap(
        node.kind == NodeKind::kCell ? run.Get(op.offset + node.constant)
        : node.kind == NodeKind::kLookup
            ? run.program().updates[op.arg].tables[node.constant][values[node.a]]
            : evaluate(node, values[node.a], values[node.b], values[node.c]));
  }
  return values[index];
}

uint64_t Sound(const Node& node, uint64_t a, uint64_t b, uint64_t c) {
  return Compute(node.kind, a, b, c, node.constant);
}

template <typename Evaluate>
bool UpdateWith(Running& run, const Op& op, Evaluate evaluate) {
  if (op.kind != kUpdate) return false;
  const std::vector<Store>& stores = run.program().updates[op.arg].stores;
  std::array<uint64_t, Update::kMaxNodes> values;
  for (size_t i = 0; i < stores.size(); ++i) values[i] = ValueOf(run, op, stores[i].node, evaluate);
  for (size_t i = 0; i < stores.size(); ++i) run.Set(op.offset + stores[i].offset, values[i]);
  return true;
}

bool StoresOverwriteOperands(Running& run, const Op& op) {
  if (op.kind != kUpdate) return false;
  for (const Store& store : run.program().updates[op.arg].stores) {
    run.Set(op.offset + store.offset, ValueOf(run, op, store.node, Sound));
  }
  return true;
}

bool MinimumIsSigned(Running& run, const Op& op) {
  const CellWidth width = run.program().width();
  return UpdateWith(run, op, [&](const Node& node, uint64_t a, uint64_t b, uint64_t c) {
    if (node.kind != NodeKind::kMin) return Sound(node, a, b, c);
    return width.Signed(a) < width.Signed(b) ? a : b;
  });
}

bool ProductHasThirtyTwoBits(Running& run, const Op& op) {
  return UpdateWith(run, op, [](const Node& node, uint64_t a, uint64_t b, uint64_t c) {
    return Sound(node, a, b, c) & (node.kind == NodeKind::kProduct ? 0xffffffff : ~uint64_t{0});
  });
}

bool TestsLowByte(Running& run, const Op& op) { return (run.Get(op.offset) & 0xff) != 0; }

// Speculates with no guard that a loop which was skipped eight times is never entered.
bool ColdBranchUnguarded(Running& run, const Op& op) {
  constexpr uint64_t kEntered = ~uint64_t{0};
  const bool nonzero = run.Get(op.offset) != 0;
  uint64_t& skips = run.Note(op);
  if (!op.opens() || skips == kEntered) return nonzero;
  if (skips == 8) return false;
  skips = nonzero ? kEntered : skips + 1;
  return nonzero;
}

// A loop that is unrolled once it is hot lacks the test after one of its four copies.
bool UnrolledLoopSkipsTest(Running& run, const Op& op) {
  const uint64_t trips = op.closes() ? ++run.Note(op) : 0;
  return run.Get(op.offset) != 0 || (trips > 32 && trips % 4 == 3);
}

}  // namespace

std::vector<Fault> PlantedFaults() {
  return {
      {.name = "EvenStepClears", .before_passes = EvenStepClears},
      {.name = "MultiplyIgnoresStep", .before_passes = MultiplyIgnoresStep},
      {.name = "MultiplyIgnoresImbalance", .before_passes = MultiplyIgnoresImbalance},
      {.name = "SearchIgnoresMismatch", .before_passes = SearchIgnoresMismatch},
      {.name = "DeadLoopIgnoresMove", .before_passes = DeadLoopIgnoresMove},
      {.name = "IfIgnoresLaterAddition", .before_passes = IfIgnoresLaterAddition},
      {.name = "FoldWrapsAtOneByte", .too_long = 130, .before_passes = FoldWrapsAtOneByte},
      {.name = "EmptyLoopRemoved", .before_passes = EmptyLoopRemoved},
      {.name = "StoreDroppedBeforeRead", .after_passes = StoreDroppedBeforeRead},
      {.name = "StaleConstantInLoop", .after_passes = StaleConstantInLoop},
      {.name = "LastMoveDropped", .after_passes = [](Program& p) { LastOpDropped(p, kMove); }},
      {.name = "LastStoreDropped", .after_passes = [](Program& p) { LastOpDropped(p, kSet); }},
      {.name = "MoveOf128IsNegative", .too_long = 129, .after_passes = MoveOf128IsNegative},
      {.name = "DisplacementOf128IsNegative",
       .too_long = 130,
       .after_passes = DisplacementOf128IsNegative},
      {.name = "OffsetHasSixteenBits", .too_long = 32'771, .after_passes = OffsetHasSixteenBits},
      {.name = "FactorHasThirtyTwoBits", .after_passes = FactorHasThirtyTwoBits},
      // There and back across the tape's margin, which is a little over kMaxSpeculation.
      {.name = "FarMultiplyUnguarded",
       .too_long = size_t{8} * kMaxSpeculation + 40,
       .after_passes = FarMultiplyUnguarded},
      {.name = "BracketStackOverflows", .after_passes = BracketStackOverflows},
      {.name = "RetraceLandsShort", .after_passes = RetraceLandsShort},
      {.name = "VectorMaskOffByOne", .perform = VectorMaskOffByOne},
      {.name = "ScanComparesLowByte", .perform = ScanComparesLowByte},
      {.name = "ScanOfStrideSevenSpins", .perform = ScanOfStrideSevenSpins},
      {.name = "EndOfInputIs255", .perform = EndOfInputIs255},
      {.name = "StoresOverwriteOperands", .perform = StoresOverwriteOperands},
      {.name = "MinimumIsSigned", .perform = MinimumIsSigned},
      {.name = "ProductHasThirtyTwoBits", .perform = ProductHasThirtyTwoBits},
      {.name = "TestsLowByte", .is_nonzero = TestsLowByte},
      {.name = "ColdBranchUnguarded", .is_nonzero = ColdBranchUnguarded},
      {.name = "UnrolledLoopSkipsTest", .is_nonzero = UnrolledLoopSkipsTest},
  };
}

}  // namespace bfbench::fuzz
