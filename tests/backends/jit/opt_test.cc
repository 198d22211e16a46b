#include "backends/jit/opt/opt.h"

#include <gmock/gmock.h>

#include "backends/jit/lir/order.h"
#include "backends/jit/lir/verifier.h"
#include "tests/backends/jit/graphs.h"

namespace bfbench::lir {
namespace {

using jit::Placement;

enum : BlockId { kEntry, kAfter, kHeader, kThen, kJoin, kEnd };

// While cell 0 counts down: prints it, and adds to cell 2 unless cell 1 is 0.
Function LoopWithAnIf(float odds_of_then = 0.5F) {
  return Graph({{.code = {Switch(Cell(0))}, .edges = {{kAfter, 0.2F}, {kHeader, 0.8F}}},
                {.code = {Exit()}},
                {.code = {Add(Cell(1), Cell(1), Constant(-128)), Switch(Cell(1))},
                 .edges = {{kJoin, 1 - odds_of_then}, {kThen, odds_of_then}},
                 .frequency = 8},
                {.code = {Add(Cell(2), Cell(2), Cell(0)), Jump()},
                 .edges = {{kJoin}},
                 .frequency = 8 * odds_of_then},
                {.code = {Write(Cell(0)), Add(Cell(0), Cell(0), Constant(-1)), Switch(Cell(0))},
                 .edges = {{kAfter, 0.1F}, {kHeader, 0.9F}},
                 .frequency = 8}});
}

jit::Loop LoopOf(int peeled_trips, int unroll) {
  return {kHeader, kEnd, 0.9F, peeled_trips, unroll};
}

void ExpectSameAsTheLoop(const Function& function) {
  EXPECT_EQ(Verify(function), absl::OkStatus());
  for (uint64_t trips = 0; trips < 12; ++trips) {
    const Start start = {.cells = {{0, trips}}};
    EXPECT_EQ(Simulate(function, start), Simulate(LoopWithAnIf(), start));
  }
}

float FrequencyOfWrites(const Function& function) {
  float total = 0;
  for (const Block& block : function.blocks) {
    if (block.code.front().opcode == Opcode::kWrite) total += block.frequency;
  }
  return total;
}

TEST(PeelTest, GivesTheFirstTripsCodeOutsideTheLoop) {
  for (const int trips : {0, 1, 3}) {
    Function function = LoopWithAnIf();
    jit::Loop loop = LoopOf(trips, 1);
    Peel(function, loop);
    ExpectSameAsTheLoop(function);
    EXPECT_EQ(Count(function, Opcode::kWrite), trips + 1);
    EXPECT_EQ(Count(OnlyLoops(function), Opcode::kWrite), 1);
    EXPECT_TRUE(ReversePostorder(function).IsHeader(loop.header));
    EXPECT_FLOAT_EQ(FrequencyOfWrites(function), 8);
  }
}

TEST(PeelTest, RunsTheBlockAfterPeelingOnceAndOnlyIfTheLoopGoesOn) {
  Function function = LoopWithAnIf();
  jit::Loop loop = LoopOf(2, 1);
  loop.after_peeling = function.Add({.code = {Write(Constant('|')), Jump()}, .edges = {{kHeader}}});
  Peel(function, loop);
  EXPECT_EQ(Simulate(function, {.cells = {{0, 2}}}).output, "\2\1");
  EXPECT_EQ(Simulate(function, {.cells = {{0, 5}}}).output, "\5\4|\3\2\1");
}

TEST(UnrollTest, PutsEveryCopyOnOneCycle) {
  for (const int copies : {1, 2, 5}) {
    Function function = LoopWithAnIf();
    Unroll(function, LoopOf(0, copies));
    ExpectSameAsTheLoop(function);
    EXPECT_EQ(Count(OnlyLoops(function), Opcode::kWrite), copies);
    const ReversePostorder order(function);
    EXPECT_EQ(std::ranges::count_if(order.blocks(), [&](BlockId id) { return order.IsHeader(id); }),
              1);
    EXPECT_FLOAT_EQ(FrequencyOfWrites(function), 8);
  }
}

TEST(DuplicateTailsTest, CopiesAMarkedJoinButNoHeader) {
  Function function = LoopWithAnIf();
  jit::DuplicateTails(function);
  EXPECT_EQ(Count(function, Opcode::kWrite), 1);

  for (const BlockId id : {kHeader, kThen, kJoin}) function.blocks[id].duplicates_tails = true;
  jit::DuplicateTails(function);
  ExpectSameAsTheLoop(function);
  EXPECT_EQ(Count(function, Opcode::kWrite), 2);
  EXPECT_EQ(StoresTo(function, 1), 1);
  EXPECT_EQ(Count(function, Opcode::kExit), 1);
  EXPECT_FLOAT_EQ(FrequencyOfWrites(function), 8);
}

// Each if doubles the ways through, so only leaving out the rare ones keeps the copies few.
TEST(DuplicateTailsTest, StaysSmallOnALongRowOfIfs) {
  constexpr int kIfs = 14;
  Function function = Graph({});
  for (BlockId id = 0; id < 2 * kIfs; id += 2) {
    function.Add({.code = {Switch(Cell(id))},
                  .edges = {{id + 2, 0.5F}, {id + 1, 0.5F}},
                  .duplicates_tails = true});
    function.Add({.code = {Write(Cell(id)), Jump()},
                  .edges = {{id + 2}},
                  .frequency = 0.5F,
                  .duplicates_tails = true});
  }
  function.Add({.code = {Exit()}});
  jit::DuplicateTails(function);
  EXPECT_GT(Count(function, Opcode::kSwitch), 2 * kIfs);
  EXPECT_LT(Count(function, Opcode::kSwitch), 100 * kIfs);
}

std::vector<BlockId> OrderOf(const Function& function) {
  std::vector<BlockId> blocks;
  for (const Placement& placement : jit::OrderBlocks(function)) blocks.push_back(placement.block);
  return blocks;
}

TEST(BlockOrderTest, LetsTheLikelyWayFallThrough) {
  EXPECT_THAT(OrderOf(LoopWithAnIf(0.99F)),
              testing::ElementsAre(kEntry, kHeader, kThen, kJoin, kAfter));
  EXPECT_THAT(OrderOf(LoopWithAnIf(0.01F)),
              testing::ElementsAre(kEntry, kHeader, kJoin, kAfter, kThen));
}

TEST(BlockOrderTest, AlignsOnlyTheHeadersOfLongLoops) {
  Function function = LoopWithAnIf();
  for (const Placement& placement : jit::OrderBlocks(function)) {
    EXPECT_EQ(placement.is_aligned, placement.block == kHeader);
  }
  function.blocks[kHeader].frequency = 0.81F;
  EXPECT_TRUE(std::ranges::none_of(jit::OrderBlocks(function), &Placement::is_aligned));
}

TEST(BlockOrderTest, PlacesEachBlockOnceAndLabelsAllThatAreJumpedTo) {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Dice dice(seed, 0);
    const Function function = AnyGraph(dice);
    const std::vector<BlockId> order = OrderOf(function);
    ASSERT_TRUE(std::ranges::is_permutation(order, ReversePostorder(function).blocks())) << seed;
    const std::vector<Placement> placements = jit::OrderBlocks(function);
    for (auto from = order.begin(); from != order.end(); ++from) {
      for (const Edge& edge : function.blocks[*from].edges) {
        const auto to = std::ranges::find(order, edge.target);
        ASSERT_TRUE(to == from + 1 || placements[to - order.begin()].is_jumped_to) << seed;
      }
    }
  }
}

}  // namespace
}  // namespace bfbench::lir
