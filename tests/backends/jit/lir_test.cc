#include <gmock/gmock.h>

#include "backends/jit/lir/arithmetic.h"
#include "backends/jit/lir/order.h"
#include "backends/jit/lir/printer.h"
#include "backends/jit/lir/verifier.h"
#include "tests/backends/jit/graphs.h"

namespace bfbench::lir {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A loop that counts a value down.
Function Countdown() {
  return Graph({{.code = {Copy(Value(0), Cell(3)), Jump()},
                 .edges = {{.target = 1, .arguments = {Value(0)}}},
                 .value_count = 1},
                {.parameters = {Value(0)},
                 .code = {Add(Value(1), Value(0), Constant(-1)), Switch(Value(1))},
                 .edges = {{2}, {.target = 1, .arguments = {Value(1)}}},
                 .value_count = 2},
                {.code = {Exit(7, -2)}}});
}

TEST(LirVerifierTest, NamesEachKindOfFaultAndItsBlock) {
  using Blocks = std::vector<Block>;
  const std::vector<std::pair<const char*, void (*)(Blocks&)>> faults = {
      {"block 1: an edge leads to no block", [](Blocks& b) { b[1].edges[0].target = 3; }},
      {"block 0: an edge leads to no block", [](Blocks& b) { b[0].edges[0].target = kNoBlock; }},
      {"block 2: it does not end", [](Blocks& b) { b[2].code.clear(); }},
      {"block 2: it does not end", [](Blocks& b) { b[2].code.push_back(Exit()); }},
      {"block 1: a value is not yet", [](Blocks& b) { b[1].code[0].operands[0] = Value(1); }},
      {"block 2: a value is not yet", [](Blocks& b) { b[2].code[0].operands[0] = Value(0); }},
      {"block 1: a result is not a new", [](Blocks& b) { b[1].code[0].result = Value(0); }},
      {"block 1: a result is not a new", [](Blocks& b) { b[1].value_count = 1; }},
      {"block 1: a result is missing", [](Blocks& b) { b[1].code[0].result = Constant(0); }},
      {"block 2: a result is missing", [](Blocks& b) { b[2].code[0].result = Cell(0); }},
      {"block 1: a parameter is not", [](Blocks& b) { b[1].parameters[0] = Cell(0); }},
      {"block 0: an argument is neither", [](Blocks& b) { b[0].edges[0].arguments[0] = Cell(0); }},
      {"block 0: an edge's arguments", [](Blocks& b) { b[0].edges[0].arguments.clear(); }},
      {"block 1: a factor", [](Blocks& b) { b[1].code[0].operands[2] = Cell(0); }},
      {"block 1: no such table", [](Blocks& b) { b[1].code[0].opcode = Opcode::kLookup; }},
      {"block 1: the edges do not suit", [](Blocks& b) { b[1].edges.pop_back(); }},
      {"block 1: the edges do not suit", [](Blocks& b) { b[1].code.back() = Jump(); }},
      {"block 1: a case is wider", [](Blocks& b) { b[1].edges[0].value = 255; }},
      {"block 1: two cases", [](Blocks& b) { b[1].edges.insert(b[1].edges.begin(), {2}); }},
      {"block 0: an entry has a predecessor", [](Blocks& b) { b[1].edges[0].target = 0; }},
  };
  EXPECT_EQ(Verify(Countdown()), absl::OkStatus());
  for (const auto& [message, plant] : faults) {
    Function function = Countdown();
    plant(function.blocks);
    EXPECT_THAT(std::string(Verify(function).message()), HasSubstr(message));
  }
}

TEST(LirPrinterTest, ShowsBlocksThatCanBeReachedWithTheirEdges) {
  Function function = Countdown();
  function.Add({.code = {Exit()}});
  EXPECT_EQ(Print(function),
            "b0:\n"
            "  v0 = [3]\n"
            "  jump b1(v0)\n"
            "b1(v0):\n"
            "  v1 = add v0, -1, 1\n"
            "  switch v1, if 0 b2, else b1(v1)\n"
            "b2:\n"
            "  exit &[-2], 7\n");
}

TEST(LirPrinterTest, ShowsPlacesAndOrigins) {
  EXPECT_EQ(Describe(Add(Register(2), Slot(1), kSpareRegister)), "r2 = add s1, spare, 1");
  Function function = Countdown();
  function.blocks[2].code[0].origin = 12;
  EXPECT_THAT(Print(function, [](int32_t origin) { return std::to_string(origin); }),
              HasSubstr("\n12  exit"));
}

TEST(ReversePostorderTest, FindsBackEdgesAndLeavesOutWhatCannotBeReached) {
  Function function = Countdown();
  function.Add({.code = {Jump()}, .edges = {{2}}});
  const ReversePostorder order(function);
  EXPECT_THAT(order.blocks(), ElementsAre(0, 1, 2));
  EXPECT_TRUE(order.IsBackEdge(1, 1) && order.IsHeader(1));
  EXPECT_FALSE(order.IsBackEdge(1, 2) || order.IsHeader(2));
  const Predecessors predecessors(function, order);
  EXPECT_EQ(predecessors.Of(1).size(), 2);
  EXPECT_EQ(predecessors.Of(2).size(), 1);
}

std::string Simplified(Opcode opcode, std::array<Operand, 3> operands, int bits = 8) {
  Instruction instruction = {opcode, Value(0), operands};
  Simplify(instruction, CellWidth(bits), {});
  return Describe(instruction).substr(std::strlen("v0 = "));
}

TEST(SimplifyTest, UsesIdentitiesOnlyWhereTheyHold) {
  using enum Opcode;
  const Operand x = Cell(1), y = Cell(2), zero = Constant(0), one = Constant(1), top = Constant(-1);
  EXPECT_EQ(Simplified(kAdd, {x, x, top}), "0");
  EXPECT_EQ(Simplified(kAdd, {x, y, top}), "add [1], [2], -1");
  EXPECT_EQ(Simplified(kAdd, {x, Constant(16), Constant(16)}), "[1]");
  EXPECT_EQ(Simplified(kAdd, {x, Constant(16), Constant(16)}, 16), "add [1], 256, 1");
  EXPECT_EQ(Simplified(kProduct, {Constant(3), x}), "add 0, [1], 3");
  EXPECT_EQ(Simplified(kQuotient, {x, zero}), "0");
  EXPECT_EQ(Simplified(kQuotient, {x, one}), "[1]");
  EXPECT_EQ(Simplified(kQuotient, {x, x}), "quotient [1], [1]");
  EXPECT_EQ(Simplified(kMin, {top, x}), "[1]");
  EXPECT_EQ(Simplified(kMin, {x, one}), "min [1], 1");
  EXPECT_EQ(Simplified(kLess, {x, zero}), "0");
  EXPECT_EQ(Simplified(kLess, {zero, x}), "less 0, [1]");
  EXPECT_EQ(Simplified(kSelect, {x, y, y}), "[2]");
  EXPECT_EQ(Simplified(kSelect, {x, x, y}), "select [1], [1], [2]");
  EXPECT_EQ(Simplified(kQuotient, {top, Constant(2)}), "127");
  // The result is too wide for a constant.
  EXPECT_EQ(Simplified(kQuotient, {top, Constant(2)}, 64), "quotient -1, 2");
}

TEST(SimplifyTest, NeverChangesTheResult) {
  Dice dice(1, 0);
  Function function = Graph({{}});
  function.tables = AnyTables(dice);
  for (int round = 0; round < 20'000; ++round) {
    const CellWidth width = function.width = dice.Among(kWidths);
    const Instruction original =
        AnyInstruction(dice, width, dice.Among(ArithmeticFor(width)), Cell(0), [&] {
          if (dice.OneIn(2)) return Cell(dice.Between(1, 2));
          return dice.OneIn(2) ? Constant(dice.Between(-1, 1)) : AnyConstant(dice, width);
        });
    const Start start = {.cells = {{1, AnyNumber(dice, width)}, {2, AnyNumber(dice, width)}}};
    function.blocks[0].code = {original, Exit()};
    const Finish expected = Simulate(function, start);
    Simplify(function.blocks[0].code[0], width, function.tables);
    ASSERT_EQ(Simulate(function, start), expected) << Describe(original);
  }
}

TEST(RemoveUnusedValuesTest, KeepsEffectsAndWhatTheyAndEdgesNeed) {
  Block block = {.code = {Copy(Value(0), Cell(0)),
                          Add(Value(1), Value(0), Cell(1)),
                          Copy(Value(2), Cell(2)),
                          {Opcode::kRead, Value(3), {Value(2)}},
                          Copy(Value(4), Cell(4)),
                          Copy(Cell(5), Constant(0)),
                          Jump()},
                 .edges = {{.target = 1, .arguments = {Value(4)}}},
                 .value_count = 5};
  RemoveUnusedValues(block);
  std::vector<Operand> results;
  for (const Instruction& instruction : block.code) results.push_back(instruction.result);
  EXPECT_THAT(results, ElementsAre(Value(2), Value(3), Value(4), Cell(5), Operand()));
}

}  // namespace
}  // namespace bfbench::lir
