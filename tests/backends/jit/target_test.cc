// The encoder of this machine's CPU, on code that is written as if it had been allocated.
#include "backends/jit/target.h"

#include <gtest/gtest.h>

#include "backends/jit/emit.h"
#include "backends/jit/lir/arithmetic.h"
#include "backends/jit/lir/printer.h"
#include "backends/jit/native_code.h"
#include "backends/runtime/scan.h"
#include "tests/backends/jit/graphs.h"

namespace bfbench::lir {
namespace {

class TargetTest : public testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (!NativeCodeAvailability().ok()) GTEST_SKIP();
  }

  static void ExpectAsSimulated(const Function& function, const Start& start,
                                Vectors vectors = WidestVectors()) {
    EXPECT_EQ(RunOnHost(function, start, vectors), Simulate(function, start)) << Print(function);
  }

  // Gives `place` the value by way of two cells, so that there are often stray bits above it.
  void Fill(Operand place, uint64_t value, std::vector<Instruction>& code, Cells& cells,
            int32_t first_cell, int64_t pointer = 0) {
    const uint64_t excess = AnyNumber(dice_, width_);
    cells[pointer + first_cell] = width_.Wrap(value + excess);
    cells[pointer + first_cell + 1] = excess;
    code.push_back(Add(place, Cell(first_cell), Cell(first_cell + 1), -1));
  }

  const CellWidth width_{GetParam()};
  const int registers_ = jit::TargetFor(kHostCpu).register_count;
  Dice dice_{1, static_cast<uint64_t>(GetParam())};
};

// Where a result and each operand are. Places are equal only where the same one is meant.
using Mix = std::vector<Operand>;

// Every mix of kinds, with every way for its places to coincide.
std::vector<Mix> AllMixes(int operands) {
  std::vector<Mix> mixes = {{Register(0)}, {Slot(0)}, {Cell(0)}};
  for (int next = 1; next <= operands; ++next) {
    for (const Mix& shorter : std::exchange(mixes, {})) {
      Mix choices = {Register(next), Slot(next), Cell(next), Constant(next)};
      for (const Operand earlier : shorter) {
        if (std::ranges::count(choices, earlier) == 0) choices.push_back(earlier);
      }
      for (const Operand choice : choices) mixes.emplace_back(shorter).push_back(choice);
    }
  }
  return mixes;
}

// Each case has a record of cells: its four places, and two to fill them from.
TEST_P(TargetTest, ComputesWithEveryMixOfOperands) {
  constexpr int kRecord = 12;
  for (const Opcode opcode : ArithmeticFor(width_)) {
    int arity = 0;
    AnyInstruction(dice_, width_, opcode, {}, [&] { return Constant(arity++); });
    const std::vector<Mix> mixes = AllMixes(arity);
    Function function = Graph({{}}, width_);
    function.tables = AnyTables(dice_);
    function.slot_count = 4;
    std::vector<Instruction>& code = function.blocks[0].code;
    Start start;
    std::vector<Instruction> cases;
    const size_t rounds = opcode == Opcode::kAdd || opcode == Opcode::kQuotient ? 16 : 3;
    for (size_t index = 0; index < rounds * mixes.size(); ++index) {
      Mix mix = mixes[index % mixes.size()];
      const int64_t pointer = std::ssize(cases) * kRecord;
      const int first_register = dice_.Below(registers_);
      const uint64_t shared = AnyNumber(dice_, width_);
      for (int which = 0; which <= arity; ++which) {
        Operand& place = mix[which];
        if (place.is_register()) place.number = (first_register + place.number) % registers_;
        start.cells[pointer + which] = 1;
        if (place.is_constant()) {
          place = dice_.OneIn(6) ? Constant(0) : AnyConstant(dice_, width_);
        } else {
          const uint64_t value = dice_.OneIn(4) ? shared : AnyNumber(dice_, width_);
          Fill(place, dice_.OneIn(6) ? 0 : value, code, start.cells, 4 + 2 * which, pointer);
        }
      }
      int taken = 0;
      cases.push_back(AnyInstruction(dice_, width_, opcode, mix[0], [&] { return mix[++taken]; }));
      code.push_back(cases.back());
      // The operands are stored too, as the instruction must leave them as they were.
      for (int which = 0; which <= arity; ++which) code.push_back(Copy(Cell(which), mix[which]));
      code.push_back(Move(kRecord));
    }
    code.push_back(Exit());

    const Cells expected = Simulate(function, start).cells;
    const Cells actual = RunOnHost(function, start).cells;
    const auto [left, right] = std::ranges::mismatch(expected, actual);
    if (left == expected.end() && right == actual.end()) continue;
    const int64_t cell = left == expected.end()  ? right->first
                         : right == actual.end() ? left->first
                                                 : std::min(left->first, right->first);
    ADD_FAILURE() << Describe(cases.at(cell / kRecord)) << " is wrong in place " << cell % kRecord;
  }
}

TEST_P(TargetTest, KeepsAllItsRegistersApart) {
  Function function = Graph({{}}, width_);
  function.slot_count = 2;
  function.tables = AnyTables(dice_);
  std::vector<Instruction>& code = function.blocks[0].code;
  for (int number = 0; number < registers_; ++number) {
    code.push_back(Copy(Register(number), Constant(number + 1)));
  }
  // These need all the scratch registers.
  code.push_back(Copy(Slot(0), Constant(7)));
  for (const Opcode opcode : ArithmeticFor(width_)) {
    code.push_back(AnyInstruction(dice_, width_, opcode, Slot(1), [] { return Slot(0); }));
  }
  code.push_back({Opcode::kTransfer, kSpareRegister, {Register(0)}});
  code.push_back({Opcode::kTransfer, Slot(1), {Slot(0)}});
  code.push_back({Opcode::kTransfer, Register(0), {kSpareRegister}});
  for (int number = 0; number < registers_; ++number) {
    code.push_back(Copy(Cell(number), Register(number)));
  }
  code.push_back(Exit());
  ExpectAsSimulated(function, {});
}

TEST_P(TargetTest, ReachesFarCellsAndSlots) {
  std::vector<int32_t> distances;
  for (const int bit : {5, 8, 9, 12, 15, 21, 24, 26}) {
    for (const int near : {-1, 0, 1}) distances.push_back((1 << bit) + near);
  }
  for (const int sign : {1, -1}) {
    Function function = Graph({{}}, width_);
    function.slot_count = 40'000;
    std::vector<Instruction>& code = function.blocks[0].code;
    Start start;
    for (const int32_t distance : distances) {
      const int32_t far = sign * distance;
      const Operand slot = Slot(distance % function.slot_count);
      start.cells[far] = dice_.Between(1, 40);
      code.insert(code.end(), {Copy(slot, Cell(far)),
                               Add(Cell(far), Cell(far), slot, 3),
                               Move(far),
                               Add(Cell(0), Cell(0), Constant(1)),
                               Add(Cell(-far), Cell(-far), slot),
                               Move(-far),
                               {Opcode::kScan, {}, {Address(far), Constant(0), Constant(-far)}}});
      // The scan finds the origin if that holds 0, so it is cleared first and the pointer put back.
      code.insert(code.end() - 1, {Write(Cell(0)), Copy(Cell(0), Constant(0))});
      code.push_back(Move(far));
    }
    code.push_back(Exit(0, sign * distances.back()));
    ExpectAsSimulated(function, start);
  }
}

TEST_P(TargetTest, SwitchesOnEveryKindOfOperand) {
  const auto top = static_cast<int32_t>(std::min<uint64_t>(width_.max() / 2, INT32_MAX));
  const std::vector<std::vector<int32_t>> case_lists = {{0},
                                                        {-1},
                                                        {top},
                                                        {-top - 1},
                                                        {1, 2, 0},
                                                        {0, 1, 2, 3},
                                                        {9, 5, 6, 100, 7},
                                                        {-5, -4, -2, -1},
                                                        {-2, -1, 0, 1, 2},
                                                        {top - 3, top - 2, top, top - 1},
                                                        {-top - 1, -top, 2 - top, 3 - top}};
  for (const std::vector<int32_t>& cases : case_lists) {
    for (const Operand tested : {Register(1), Slot(0), Cell(2)}) {
      Function function = Graph({{}}, width_);
      function.slot_count = 1;
      for (const int32_t value : cases) {
        const BlockId target = function.Add({.code = {Exit(value)}});
        function.blocks[0].edges.push_back({target, dice_.Among({0.1F, 0.9F}), value});
      }
      const BlockId otherwise = function.Add({.code = {Exit(77)}});
      function.blocks[0].edges.push_back({otherwise, 0.5F});
      for (const int64_t value : cases) {
        // The last differs only in a bit that a compare of 32 would miss.
        for (const int64_t step : {int64_t{-1}, int64_t{0}, int64_t{1}, int64_t{1} << 32}) {
          Start start;
          function.blocks[0].code.clear();
          Fill(tested, value + step, function.blocks[0].code, start.cells, 0);
          function.blocks[0].code.push_back(Switch(tested));
          ExpectAsSimulated(function, start);
        }
      }
    }
  }
}

TEST_P(TargetTest, StartsAtEachEntry) {
  Function function = Graph({{.code = {Write(Cell(0)), Exit(-1, 3)}}}, width_);
  function.entries.clear();
  for (int entry = 0; entry < 5; ++entry) {
    function.entries.push_back(
        function.Add({.code = {Copy(Cell(0), Constant('a' + entry)), Jump()}, .edges = {{0}}}));
  }
  for (int entry = 0; entry < 5; ++entry) {
    const Finish finish = RunOnHost(function, {.entry = entry});
    EXPECT_EQ(finish.output, std::string(1, 'a' + entry));
    EXPECT_EQ(std::pair(finish.exit, finish.address), std::pair(-1, int64_t{3}));
  }
}

TEST_P(TargetTest, LeavesOnceTheFuelIsBelowZero) {
  for (const int32_t price : {1, 4097, 1 << 30}) {
    const Function function =
        Graph({{.code = {Jump()}, .edges = {{1}}},
               {.code = {Add(Cell(0), Cell(0), Constant(1)), Spend(price)}, .edges = {{2}, {1}}},
               {.code = {Exit()}}},
              width_);
    const Finish finish = RunOnHost(function, {.fuel = int64_t{price} * 9});
    EXPECT_EQ(finish.cells, (Cells{{0, 10}}));
    EXPECT_EQ(finish.fuel, -price);
  }
}

TEST_P(TargetTest, KeepsSlotsAndTheBookmarkAcrossCalls) {
  for (const Operand place : {Register(0), Register(1), Register(registers_ - 1), Cell(1)}) {
    const Instruction read = {Opcode::kRead, place, {place}};
    Function function =
        Graph({{.code = {Copy(Slot(0), Constant(5)),
                         {Opcode::kMark, {}, {Address(4)}},
                         Copy(place, Constant(0)),
                         read,
                         Write(place),
                         Copy(place, Constant(-2)),
                         read,
                         Copy(Cell(0), place),
                         Write(Slot(0)),
                         {Opcode::kRetrace, {}, {Address(1), Constant(3), Constant(1)}},
                         Copy(Cell(0), Constant(1)),
                         {Opcode::kRetrace, {}, {Address(0), Constant(0), Constant(1)}},
                         Exit()}}},
              width_);
    function.slot_count = 1;
    const Finish finish = RunOnHost(function, {.input = "\x80"});
    EXPECT_EQ(finish.output, "\x80\5");
    EXPECT_EQ(finish.cells.at(0), width_.Wrap(-2));
    EXPECT_EQ(finish.address, 7);
  }
}

TEST_P(TargetTest, VectorScansStopOnTheFirstMatchOfTheirStride) {
  for (const Vectors vectors : AvailableVectors()) {
    for (const int stride : {1, -1, 2, -2, 3, -5, 9, -21}) {
      const std::optional<ScanWindow> window = ScanWindow::For(width_, stride, vectors);
      if (!window) continue;
      for (const int steps : {0, 1, window->cells - 1, window->cells, 2 * window->cells + 1}) {
        const Operand sought = dice_.OneIn(2) ? Constant(0) : AnyConstant(dice_, width_);
        const int32_t offset = dice_.Among({0, -3, 70'000});
        Start start;
        for (int cell = -200; cell <= 200; ++cell) {
          // What the scan passes differs in one bit only. All else holds what it seeks.
          const bool is_passed = cell % stride == 0 && cell / stride >= 0 && cell / stride < steps;
          const uint64_t flaw = is_passed ? uint64_t{1} << dice_.Below(width_.bits()) : 0;
          start.cells[offset + cell] = width_.Wrap(sought.number) ^ flaw;
        }
        const Instruction scan = {
            Opcode::kVectorScan, {}, {Address(offset), sought, Constant(stride)}};
        EXPECT_EQ(RunOnHost(Graph({{.code = {scan, Exit()}}}, width_), start, vectors).address,
                  steps * stride)
            << Describe(scan) << " with " << kVectorsNames[static_cast<int>(vectors)];
      }
    }
  }
}

TEST_P(TargetTest, ASweepPassesWholeVectorsAndStopsWithinOneOfTheEnd) {
  if (!CanSweep(WidestVectors())) GTEST_SKIP();
  constexpr int kLength = 150;
  constexpr int kMostBytes = 32;
  const uint64_t ones = ~uint64_t{0} / width_.max();
  for (const int stride : {1, -1}) {
    Function function =
        Graph({{.code = {{Opcode::kSweep, {}, {Address(2), Constant(0)}}, Exit()}}}, width_);
    function.sweeps = {{stride, ~uint64_t{0}, 3 * ones}};
    Start start;
    for (int step = 0; step < kLength; ++step) {
      // Each of a cell's bytes is 0 in some, and adding 3 often carries out of one.
      start.cells[2 + step * stride] = uint64_t{0xfe} << 8 * (step % width_.bytes());
    }
    const Finish finish = RunOnHost(function, start);
    const int64_t passed = finish.address * stride;
    EXPECT_LE(passed, kLength);
    EXPECT_GT(passed, kLength - kMostBytes / width_.bytes());
    for (int step = 0; step < passed; ++step) {
      uint64_t& cell = start.cells[2 + step * stride];
      cell = width_.Wrap(cell + 3);
    }
    EXPECT_EQ(finish.cells, start.cells);
  }
}

INSTANTIATE_TEST_SUITE_P(Bits, TargetTest, testing::Values(8, 16, 32, 64),
                         testing::PrintToStringParamName());

// A loop of megabytes. Each stretch of it can be skipped, and can be left for the end or the start.
// Cell 0 says which stretch runs, cell 1 how it is left, and the fuel how often the loop goes
// round.
Function HugeLoop() {
  constexpr int kStretches = 6;
  constexpr int kInstructionsEach = 45'000;
  constexpr BlockId kHeader = 1, kLatch = 2, kDone = 3, kFirst = 4;
  Function function =
      Graph({{.code = {Jump()}, .edges = {{kHeader}}},
             {.code = {{Opcode::kLookup, Cell(2), {Cell(2), Constant(1)}}, Spend(1)},
              .edges = {{kDone, 0}, {kFirst}}},
             {.code = {Write(Cell(3)), Switch(Cell(1))}, .edges = {{kHeader, 0.5F, 0}, {kDone}}},
             {.code = {Exit()}, .frequency = 0}});
  Dice dice(1, 0);
  function.tables = AnyTables(dice);
  Block dispatch = {.code = {Switch(Cell(0))}};
  for (int stretch = 0; stretch <= kStretches; ++stretch) {
    dispatch.edges.push_back({kFirst + 1 + 3 * stretch, stretch == 0 ? 1.0F : 0, stretch});
  }
  dispatch.edges.back().target = kLatch;
  function.Add(dispatch);
  for (int stretch = 0; stretch < kStretches; ++stretch) {
    const auto id = static_cast<BlockId>(function.blocks.size());
    function.Add(
        {.code = {Write(Constant(stretch)), Switch(Cell(1))}, .edges = {{kLatch, 0, 0}, {id + 1}}});
    function.Add({.code = {Switch(Cell(1))}, .edges = {{kHeader, 0, 1}, {kDone, 0, 2}, {id + 2}}});
    Block filler = {.code = std::vector(kInstructionsEach, Add(Cell(3), Cell(2), Cell(3), 3)),
                    .edges = {{stretch + 1 < kStretches ? id + 3 : kLatch}}};
    filler.code.push_back(Jump());
    function.Add(std::move(filler));
  }
  return function;
}

TEST(HugeFunctionTest, BranchesAndTablesReachAcrossMegabytes) {
  if (!NativeCodeAvailability().ok()) GTEST_SKIP();
  const Function function = HugeLoop();
  for (const Cells& cells :
       std::vector<Cells>{{}, {{0, 5}, {1, 1}}, {{1, 2}}, {{0, 4}, {1, 3}}, {{0, 9}}}) {
    const Start start = {.cells = cells, .fuel = 2};
    EXPECT_EQ(RunOnHost(function, start), Simulate(function, start));
  }
}

TEST(HugeFunctionTest, IsEncodedForEveryCpuOnAny) {
  const Function function = HugeLoop();
  for (const Cpu cpu : {Cpu::kX86, Cpu::kAArch64}) {
    const jit::Target& target = jit::TargetFor(cpu);
    jit::CodeBuffer code(target.arch, /*keeps_listing=*/false);
    jit::Emit(function, target, Vectors::kNone, code, [](int32_t /*origin*/) {});
    EXPECT_EQ(code.Finish(), absl::OkStatus());
    EXPECT_GT(code.size(), 3 << 20);
  }
}

}  // namespace
}  // namespace bfbench::lir
