// Each rewrite, beside a case in which it would be wrong.
#include "backends/jit/lower/promote.h"

#include <gtest/gtest.h>

#include "backends/jit/lir/printer.h"
#include "backends/jit/lir/verifier.h"
#include "backends/jit/lower/outlook.h"
#include "frontend/ir.h"
#include "tests/backends/jit/graphs.h"

namespace bfbench::lir {
namespace {

const Instruction kScan = {Opcode::kScan, {}, {Address(9), Constant(0), Constant(1)}};

Instruction Set(int32_t offset, int32_t value) { return Copy(Cell(offset), Constant(value)); }
Instruction Bump(int32_t offset, int32_t amount = 1) {
  return Add(Cell(offset), Cell(offset), Constant(amount));
}

Function Straight(std::vector<Instruction> code) {
  code.push_back(Exit());
  return Graph({{.code = std::move(code)}});
}

// Runs `zero` or `other` by cell 0, and then `after`, which ends the function unless it branches.
Function Diamond(std::vector<Instruction> zero, std::vector<Instruction> other,
                 std::vector<Instruction> after) {
  zero.push_back(Jump());
  other.push_back(Jump());
  Block join = {.code = std::move(after), .anchor = 0};
  if (!join.code.empty() && join.code.back().opcode == Opcode::kSwitch) {
    join.edges = {{4, 0.5F}, {5, 0.5F}};
  } else {
    join.code.push_back(Exit());
  }
  return Graph({{.code = {Switch(Cell(0))}, .edges = {{1, 0.5F}, {2, 0.5F}}},
                {.code = std::move(zero), .edges = {{3}}, .frequency = 0.5F},
                {.code = std::move(other), .edges = {{3}}, .frequency = 0.5F},
                std::move(join),
                {.code = {Exit(1)}},
                {.code = {Exit(2)}}});
}

// Repeats `body` until cell 0 is 0.
Function Repeat(std::vector<Instruction> body) {
  body.push_back(Switch(Cell(0)));
  return Graph(
      {{.code = {Jump()}, .edges = {{1}}},
       {.code = std::move(body), .edges = {{2, 0.02F}, {1, 0.98F}}, .frequency = 50, .anchor = 0},
       {.code = {Exit()}, .anchor = 0}});
}

// Also checks that it does the same as before.
Function Promoted(const Function& function, int max_values = 9) {
  Function promoted = jit::Promote(function, max_values);
  EXPECT_EQ(Verify(promoted), absl::OkStatus());
  for (const uint64_t first : {0, 1, 6}) {
    const Start start = {.cells = {{0, first}, {1, 11}, {2, 22}, {3, 33}, {9, 1}}};
    EXPECT_EQ(Simulate(promoted, start), Simulate(function, start)) << Print(promoted);
  }
  return promoted;
}

jit::Prospect ProspectAtEntry(const Function& function, int32_t offset) {
  const ReversePostorder order(function);
  return jit::ProspectOf(jit::Outlooks(function, order).AtStartOf(0), offset);
}

TEST(OutlookTest, ACellIsDeadOnlyIfEveryWayOverwritesItUnseen) {
  EXPECT_TRUE(ProspectAtEntry(Straight({Set(1, 5)}), 1).is_dead);
  EXPECT_FALSE(ProspectAtEntry(Straight({}), 1).is_dead);
  EXPECT_FALSE(ProspectAtEntry(Straight({Bump(1)}), 1).is_dead);
  EXPECT_FALSE(ProspectAtEntry(Straight({kScan, Set(1, 5)}), 1).is_dead);
  EXPECT_TRUE(ProspectAtEntry(Diamond({Set(1, 5)}, {Set(1, 6)}, {}), 1).is_dead);
  EXPECT_FALSE(ProspectAtEntry(Diamond({Set(1, 5)}, {}, {}), 1).is_dead);
  EXPECT_FALSE(ProspectAtEntry(Diamond({}, {Set(1, 5)}, {}), 1).is_dead);
}

TEST(OutlookTest, FollowsThePointer) {
  const Function function = Straight({Move(2), Set(1, 5)});
  EXPECT_TRUE(ProspectAtEntry(function, 3).is_dead);
  EXPECT_FALSE(ProspectAtEntry(function, 1).is_dead);
}

TEST(OutlookTest, WeighsAReadByTheOddsOfItsWay) {
  Function function = Diamond({Bump(1)}, {Bump(2)}, {});
  function.blocks[0].edges = {{1, 0.95F}, {2, 0.05F}};
  EXPECT_TRUE(ProspectAtEntry(function, 1).deserves_register());
  EXPECT_FALSE(ProspectAtEntry(function, 2).deserves_register());
}

TEST(PromoteTest, LoadsAndStoresACellOnceUnlessAScanComesBetween) {
  const Function plain = Promoted(Straight({Bump(1), Add(Cell(2), Cell(2), Cell(1)), Bump(1)}));
  EXPECT_EQ(std::pair(LoadsOf(plain, 1), StoresTo(plain, 1)), std::pair(1, 1));
  const Function split = Promoted(Straight({Bump(1), kScan, Bump(1)}));
  EXPECT_EQ(std::pair(LoadsOf(split, 1), StoresTo(split, 1)), std::pair(2, 2));
}

TEST(PromoteTest, DropsAStoreOnlyIfEveryWayOverwritesIt) {
  const auto stores_of_seven = [](Function function) {
    std::vector<Instruction>& code = function.blocks[0].code;
    code.insert(code.begin(), Set(1, 7));
    return Count(Promoted(function), [](const Instruction& each) { return each.a().Is(7); });
  };
  EXPECT_EQ(stores_of_seven(Diamond({Set(1, 5)}, {Set(1, 6)}, {})), 0);
  EXPECT_EQ(stores_of_seven(Diamond({Set(1, 5)}, {}, {})), 1);
}

TEST(PromoteTest, DropsTheStoreBeforeADiscardOfThatCell) {
  const Instruction discard = {Opcode::kDiscard, Cell(1)};
  const Function function = jit::Promote(Straight({Bump(1), Bump(2), discard}), 9);
  EXPECT_EQ(StoresTo(function, 1), 0);
  EXPECT_EQ(StoresTo(function, 2), 1);
}

TEST(PromoteTest, KeepsAConstantPastAJoinOnlyIfTheWaysAgree) {
  const auto switches = [](int32_t other) {
    return Count(Promoted(Diamond({Set(1, 5)}, {Set(1, other)}, {Switch(Cell(1))})),
                 Opcode::kSwitch);
  };
  EXPECT_EQ(switches(5), 1);
  EXPECT_EQ(switches(0), 2);
}

TEST(PromoteTest, DecidesASecondTestOfACellUnlessItHasChanged) {
  const auto switches = [](BlockId way, std::vector<Instruction> between, int32_t value = 0) {
    Function function = Diamond({}, {}, {});
    between.push_back(Switch(Cell(0)));
    function.blocks[way] = {.code = std::move(between), .edges = {{4, 0.5F, value}, {5, 0.5F}}};
    return Count(Promoted(function), Opcode::kSwitch);
  };
  EXPECT_EQ(switches(1, {Bump(1)}), 1);
  EXPECT_EQ(switches(1, {Copy(Cell(0), Cell(1))}), 2);
  EXPECT_EQ(switches(2, {Bump(1)}), 1);
  EXPECT_EQ(switches(2, {Bump(0, -1)}), 2);
  EXPECT_EQ(switches(2, {Move(4)}), 2);
  // Not being 0 says nothing of being 1.
  EXPECT_EQ(switches(2, {}, 1), 2);
}

TEST(PromoteTest, MovesThePointerOnlyWhereTheWaysDiffer) {
  EXPECT_EQ(Count(Promoted(Diamond({Move(2)}, {Move(2)}, {Bump(0)})), Opcode::kMove), 0);
  EXPECT_EQ(Count(Promoted(Diamond({Move(2)}, {Move(1)}, {Bump(0)})), Opcode::kMove), 1);
}

TEST(PromoteTest, KeepsALoopsCellsOffTheTapeUnlessItMoves) {
  const std::vector body = {Add(Cell(1), Cell(1), Cell(2)), Bump(0, -1)};
  const Function still = OnlyLoops(Promoted(Repeat(body)));
  ASSERT_EQ(Count(still, Opcode::kAdd), 2);
  for (const int32_t cell : {0, 1, 2}) EXPECT_EQ(LoadsOf(still, cell) + StoresTo(still, cell), 0);

  const Function moving = OnlyLoops(Promoted(Repeat({Bump(1), Move(3)})));
  EXPECT_EQ(Count(moving, [](const Instruction& each) { return each.result.is_cell(); }), 1);
}

TEST(PromoteTest, TakesAConstantIntoALoopOnlyIfTheLoopKeepsIt) {
  const auto products = [](int32_t at_end_of_trip) {
    Function function = Repeat(
        {{Opcode::kProduct, Cell(2), {Cell(2), Cell(1)}}, Set(1, at_end_of_trip), Bump(0, -1)});
    function.blocks[0].code = {Set(1, 3), Jump()};
    return Count(Promoted(function), Opcode::kProduct);
  };
  EXPECT_EQ(products(3), 0);
  EXPECT_EQ(products(5), 1);
}

// The load before the loop is one that the source may never make, and the tape's margin is finite.
TEST(PromoteTest, LoadsACellEarlyOnlyNearOneThatWasTouched) {
  const auto loads_in_loop = [](int32_t offset) {
    const Function function = Promoted(Repeat({Add(Cell(1), Cell(1), Cell(offset)), Bump(0, -1)}));
    return LoadsOf(OnlyLoops(function), offset);
  };
  EXPECT_EQ(loads_in_loop(kMaxSpeculation), 0);
  EXPECT_EQ(loads_in_loop(kMaxSpeculation + 1), 1);
  EXPECT_EQ(loads_in_loop(-kMaxSpeculation - 1), 1);
}

TEST(PromoteTest, PassesNoMoreValuesThanItMay) {
  std::vector body = {Bump(0, -1)};
  for (int32_t cell = 1; cell < 12; ++cell) body.push_back(Add(Cell(cell), Cell(cell), Cell(0)));
  for (const int max_values : {1, 4, 12}) {
    size_t most = 0;
    for (const Block& block : Promoted(Repeat(body), max_values).blocks) {
      most = std::max(most, block.parameters.size());
    }
    EXPECT_GE(most, max_values);
    EXPECT_LE(most, max_values + 1);  // The cell that a switch tests is loaded after room is made.
  }
}

}  // namespace
}  // namespace bfbench::lir
