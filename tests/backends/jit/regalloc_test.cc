#include <gmock/gmock.h>

#include "backends/jit/lir/printer.h"
#include "backends/jit/lir/verifier.h"
#include "backends/jit/regalloc/allocator.h"
#include "backends/jit/regalloc/checker.h"
#include "backends/jit/regalloc/parallel_move.h"
#include "tests/backends/jit/graphs.h"

namespace bfbench::lir {
namespace {

using testing::HasSubstr;

// Every way to fill four places from themselves and a constant.
TEST(ParallelMoveTest, GivesEachTargetWhatItsSourceHeld) {
  const std::array places = {Register(0), Register(1), Slot(0), Slot(1), Constant(9)};
  const std::span targets = std::span(places).first(4);
  for (int choice = 0; choice < 5 * 5 * 5 * 5; ++choice) {
    std::vector<Operand> sources;
    std::vector<Instruction> code;
    std::string expected;
    int moved = 0;
    for (int target = 0, rest = choice; target < 4; ++target, rest /= 5) {
      sources.push_back(places[rest % 5]);
      code.push_back(Copy(places[target], Constant(5 + target)));
      expected += static_cast<char>(5 + rest % 5);
      moved += rest % 5 != target ? 1 : 0;
    }
    const std::vector<Instruction> moves = jit::SequenceMoves(targets, sources);
    code.insert(code.end(), moves.begin(), moves.end());
    for (const Operand target : targets) code.push_back(Write(target));
    code.push_back(Exit());
    const Function function = Graph({{.code = code}});
    ASSERT_EQ(Simulate(function, {}).output, expected) << Print(function);
    // Only a cycle, which has two moves at least, costs one more.
    const auto cycles = std::ranges::count(moves, kSpareRegister, &Instruction::result);
    ASSERT_EQ(std::ssize(moves), moved + cycles);
    ASSERT_LE(cycles, moved / 2);
  }
}

// A loop of `blocks` blocks that carries `count` values. Each block adds to one, and passes them
// all on, turned by `turn` places. The first is a counter, and stays.
Function Carousel(int count, int blocks, int turn, bool prints = false) {
  Function function = Graph({{}}, CellWidth(32));
  Edge first = {1};
  for (int index = 0; index < count; ++index) {
    first.arguments.push_back(function.blocks[0].NewValue());
    function.blocks[0].code.push_back(Copy(Value(index), Cell(index)));
  }
  function.blocks[0].code.push_back(Jump());
  function.blocks[0].edges = {first};
  const BlockId exit = blocks + 1;
  for (BlockId id = 1; id <= exit; ++id) {
    Block block;
    for (int index = 0; index < count; ++index) block.parameters.push_back(block.NewValue());
    if (id == exit) {
      for (int index = 0; index < count; ++index) {
        block.code.push_back(Copy(Cell(index), Value(index)));
      }
      block.code.push_back(Exit());
    } else {
      std::vector<Operand> passed = block.parameters;
      block.code.push_back(Add(passed[1] = block.NewValue(), Value(1), Value(0), 3));
      if (prints) block.code.push_back(Write(passed[1]));
      block.code.push_back(Add(passed[0] = block.NewValue(), Value(0), Constant(-1)));
      block.code.push_back(Switch(passed[0]));
      std::rotate(passed.begin() + 1, passed.begin() + 1 + turn, passed.end());
      block.edges = {{exit, 0.1F, 0, passed}, {id % blocks + 1, 0.9F, 0, passed}};
    }
    function.Add(std::move(block));
  }
  return function;
}

// Also proves it, and runs it.
Function Allocated(const Function& function, int registers) {
  EXPECT_EQ(Verify(function), absl::OkStatus());
  Function allocated = function;
  jit::AllocateRegisters(allocated, registers);
  EXPECT_EQ(jit::CheckAllocation(function, allocated, registers), absl::OkStatus());
  Start start;
  for (int cell = 0; cell < 40; ++cell) start.cells[cell] = 11 + 100 * cell;
  EXPECT_EQ(Simulate(allocated, start), Simulate(function, start)) << registers << " registers";
  return allocated;
}

TEST(AllocatorTest, WorksWithAnyNumberOfRegisters) {
  for (int registers = 0; registers <= jit::kMaxRegisters; ++registers) {
    for (const int values : {3, 7, 35}) {
      for (const bool prints : {false, true}) {
        const Function allocated = Allocated(Carousel(values, 3, 1, prints), registers);
        // No value survives output in a register.
        EXPECT_EQ(allocated.slot_count > 0, prints || values > registers);
        const auto is_out_of_bounds = [&](Operand operand) {
          return operand.is_value() || (operand.is_register() && operand.number >= registers);
        };
        EXPECT_EQ(Count(allocated,
                        [&](const Instruction& each) {
                          return is_out_of_bounds(each.result) ||
                                 std::ranges::any_of(each.operands, is_out_of_bounds);
                        }),
                  0);
      }
    }
  }
}

TEST(AllocatorTest, AddsTransfersToALoopOnlyIfItsValuesChangePlaces) {
  EXPECT_EQ(Count(Allocated(Carousel(5, 1, 0), 8), Opcode::kTransfer), 0);
  EXPECT_GT(Count(Allocated(Carousel(5, 1, 1), 8), Opcode::kTransfer), 0);
}

// Slots are reused, or else the frame would grow with the graph. So would a walk that recursed.
TEST(AllocatorTest, TakesAHundredThousandBlocksInASmallFrame) {
  EXPECT_LE(Allocated(Carousel(3, 100'000, 1), 2).slot_count, 4);
}

// Prints a value, and then swaps two of them in a loop that adds.
Function BeforeAllocation() {
  return Graph(
      {{.code = {Copy(Value(0), Cell(0)), Write(Value(0)), Copy(Value(1), Cell(1)), Jump()},
        .edges = {{1, 1, 0, {Value(0), Value(1)}}},
        .value_count = 2},
       {.parameters = {Value(0), Value(1)},
        .code = {Add(Value(2), Value(0), Value(1)), Switch(Value(2))},
        .edges = {{2}, {1, 1, 0, {Value(1), Value(0)}}},
        .value_count = 3},
       {.code = {Exit()}}});
}

Instruction Transfer(Operand to, Operand from) { return {Opcode::kTransfer, to, {from}}; }

Function AllocatedByHand() {
  constexpr Operand kR0 = Register(0), kR1 = Register(1), kR2 = Register(2);
  Function function = Graph(
      {{.code = {Copy(kR0, Cell(0)), Transfer(Slot(0), kR0), Write(kR0), Copy(kR1, Cell(1)),
                 Transfer(kR0, Slot(0)), Jump()},
        .edges = {{1}}},
       {.parameters = {kR0, kR1}, .code = {Add(kR2, kR0, kR1), Switch(kR2)}, .edges = {{2}, {3}}},
       {.code = {Exit()}},
       {.code = {Transfer(kSpareRegister, kR0), Transfer(kR0, kR1), Transfer(kR1, kSpareRegister),
                 Jump()},
        .edges = {{1}}}});
  function.slot_count = 1;
  return function;
}

TEST(CheckerTest, RejectsWrongAllocations) {
  using Blocks = std::vector<Block>;
  const std::vector<std::pair<const char*, void (*)(Blocks&)>> faults = {
      {"a register is trusted after a call",
       [](Blocks& b) { b[0].code.erase(b[0].code.end() - 2); }},
      {"a value is spilled after the call",
       [](Blocks& b) { std::swap(b[0].code[1], b[0].code[2]); }},
      {"a slot lies outside the frame",
       [](Blocks& b) { b[0].code[1].result = b[0].code[4].operands[0] = Slot(1); }},
      {"the spare register outlives its transfers",
       [](Blocks& b) {
         b[0].code[4].operands[0] = kSpareRegister;
         b[0].code.insert(b[0].code.begin() + 3, Transfer(kSpareRegister, Slot(0)));
       }},
      {"a register does not exist",
       [](Blocks& b) { b[1].code[0].result = b[1].code[1].operands[0] = Register(3); }},
      {"a result takes the register of an argument",
       [](Blocks& b) { b[1].code[0].result = b[1].code[1].operands[0] = Register(0); }},
      {"an operand is in another register",
       [](Blocks& b) { b[1].code[0].operands[1] = Register(0); }},
      {"a value is left", [](Blocks& b) { b[1].code[0].operands[0] = Value(0); }},
      {"another cell is loaded", [](Blocks& b) { b[0].code[3].operands[0] = Cell(2); }},
      {"an instruction is lost", [](Blocks& b) { b[0].code.erase(b[0].code.begin() + 2); }},
      {"parameters share a register", [](Blocks& b) { b[1].parameters[1] = Register(0); }},
      {"a cycle is not broken", [](Blocks& b) { b[3].code[2].operands[0] = Register(0); }},
      {"an edge skips its transfers", [](Blocks& b) { b[1].edges[1].target = 1; }},
      {"transfers lead elsewhere", [](Blocks& b) { b[3].edges[0].target = 2; }},
      {"a case has another value", [](Blocks& b) { b[1].edges[0].value = 1; }},
  };
  EXPECT_EQ(jit::CheckAllocation(BeforeAllocation(), AllocatedByHand(), 3), absl::OkStatus());
  for (const auto& [name, plant] : faults) {
    Function allocated = AllocatedByHand();
    plant(allocated.blocks);
    EXPECT_THAT(std::string(jit::CheckAllocation(BeforeAllocation(), allocated, 3).message()),
                HasSubstr("block "))
        << name;
  }
}

}  // namespace
}  // namespace bfbench::lir
