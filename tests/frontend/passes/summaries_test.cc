// Golden tests: each rewrite, and beside it what it must leave alone.
#include <gmock/gmock.h>

#include "tests/frontend/passes/optimized.h"

namespace bfbench {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Ifs, NeedTheCellZeroAtTheEnd) {
  EXPECT_EQ(Optimized("[[-]>.<]", TextbookAnd(Pass::kIfs)), "if [0]; [0] = 0; write [1]; end");
  EXPECT_EQ(Optimized("[.>[-]]", TextbookAnd(Pass::kIfs)),
            "if [0]; write [0]; [1] = 0; move 1; end");
}

TEST(Ifs, LeaveALoopWhoseCellMayBeSetAgain) {
  EXPECT_EQ(Optimized("[[-]>[-<+>]<]", TextbookAnd(Pass::kIfs)),
            "while [0]; [0] = 0; [0] += [1]; [1] = 0; end");
}

TEST(Polynomial, MultipliesThroughATemporary) {
  EXPECT_EQ(Optimized(">>>[-]<<<[->[->+>+<<]>>[-<<+>>]<<<]", PassSet::Level(3)),
            "[3] = 0; [2] = [2] + [0]*[1]; [0] = 0");
}

TEST(Polynomial, SumsASeries) {
  EXPECT_EQ(Optimized(">>[-]<<[[->+>+<<]>>[-<<+>>]<<-]", PassSet::Level(3), 16),
            "[2] = 0; let t0 = div([0] - 1,2) in [1] = [1] + (select([0],[0]*[0] - [0] + 3*t0"
            " - 2*[0]*t0 + 2*t0*t0 + 1,0)); [0] = 0");
}

TEST(Polynomial, HalvesWithACellThatFlips) {
  EXPECT_EQ(Optimized(">[-]>[-]<<[->>+<[->->+<<]>[-<+>]<<]", PassSet::Level(3), 16),
            "[1] = 0; [2] = 0; if [0]; let t0 = div([0] - 1,2) in let t1 = min([0] - 2*t0 - 1,1) "
            "in [1] = -t1 + 1, [3] = [3] + t0 + t1; [0] = 0; end");
}

TEST(Polynomial, LeavesCellsThatTakeThreeTripsToComeBack) {
  EXPECT_THAT(Optimized("[->[->>>+>+<<<<]>[-<+>]>[-<+>]>[-<+>]<<<<]", PassSet::Level(3)),
              HasSubstr("while [0]"));
}

TEST(Polynomial, LeavesALoopThatDoubles) {
  EXPECT_EQ(Optimized("[->[->++<]>[-<+>]<<]", PassSet::Level(3)),
            "while [0]; [0] -= 1; [1] = 2*[1]; [1] += [2]; [2] = 0; end");
}

TEST(Select, TurnsAChainIntoAMinimum) {
  EXPECT_EQ(Optimized("[->+<[->+<[->+<[.[-]]]]]", PassSet::Level(3)),
            "let t0 = min([0],3) in [0] = [0] - t0, [1] = [1] + t0; if [0]; write [0]; [0] = "
            "0; end");
  EXPECT_EQ(Optimized("[+>-<[+>-<[+>-<[.[-]]]]]", PassSet::Level(3)),
            "let t0 = min(-[0],3) in [0] = [0] + t0, [1] = [1] - t0; if [0]; write [0]; [0] ="
            " 0; end");
}

TEST(Select, LeavesAnIfThatWrites) {
  EXPECT_EQ(Optimized("[>.<[-]]", PassSet::Level(3)), "if [0]; write [1]; [0] = 0; end");
}

TEST(Leap, SkipsToTheFirstCellToRunOut) {
  EXPECT_EQ(Optimized("[->-[>>>]>[>>>]<<<<<]", TextbookAnd(Pass::kLeap)),
            "while [0]; let t0 = select([5],0,select([4],0,min([1] - 1,[0] - 1))) in [0] = "
            "[0] - t0, [1] = [1] - t0; [0] -= 1; [1] -= 1; scan 3 until [1] is 0; scan 3 "
            "until [2] is 0; move -3; end");
}

// Counts [1] down beside [0] for as long as it lasts, and then [0] alone.
TEST(Leap, CoversBothPhasesOfAComparison) {
  EXPECT_THAT(
      Optimized("[->>+<[->-]>[->]<<<]", TextbookAnd(Pass::kLeap)),
      HasSubstr("let t0 = [0] - 1 in let t1 = select([3],0,select([2],0,min([1],t0))) in [0] = [0] "
                "- t1 - (select([3],0,select([2] + 1,select([1],0,t0),0))), [1] = [1] - t1;"));
}

TEST(Leap, FollowsAScanOfThreeSteps) {
  EXPECT_THAT(Optimized("[->+>-<<[>]<<<]", TextbookAnd(Pass::kLeap)),
              HasSubstr("select([3],0,min(min(-[1] - 1,[0] - 1),[2] - 1))"));
}

TEST(Leap, LeavesALoopThatCarriesUnitsToTheEndOfAnArray) {
  EXPECT_THAT(Optimized("[->>>[>>]>+<<<[<<]<]", TextbookAnd(Pass::kLeap)),
              Not(HasSubstr("select")));
}

TEST(Leap, LeavesALoopWhoseStepsGrow) {
  EXPECT_EQ(Optimized("[->[->++<]>[-<+>]<<]", TextbookAnd(Pass::kLeap)),
            "while [0]; [0] -= 1; [2] += 2*[1]; [1] = 0; [1] += [2]; [2] = 0; end");
}

TEST(Straighten, MergesPathsThatSteerThePointer) {
  EXPECT_EQ(Optimized(">>[-]>[-]+>[-]+>[-]<[<<<<[>]>>>[->]<<<<-<->>>>]<<<<", PassSet::Level(3)),
            "[2] = 0; [4] = 0; [5] = 0; let t0 = less([1],[0]) in let t1 = [1] - [0] in [3] ="
            " select(t0,min(t1,1),0), [1] = select(t0,-1,t1 - 1), [0] = select(t0,[0] - [1] -"
            " 1,-1)");
}

TEST(Straighten, LeavesALoopWhoseLandingPlacesAreUnknown) {
  EXPECT_EQ(Optimized("[>[>]<[-]]", TextbookAnd(Pass::kStraighten)),
            "while [0]; scan 1 until [1] is 0; [0] = 0; end");
}

TEST(Select, FlattensAFlagTestButNotALargeIfThatIsRarelyTaken) {
  const LoopProfile mixed = {{0, {.reached = 100, .entered = 50, .trips = 50}}};
  const LoopProfile rare = {{0, {.reached = 1000, .entered = 1, .trips = 1}}};
  EXPECT_EQ(Optimized("[[-]>-<]", PassSet::Level(3), 8, mixed), "[1] = [1] - min([0],1); [0] = 0");
  EXPECT_THAT(Optimized("[[-]>->+>+>+<<<<]", PassSet::Level(3), 8, mixed), Not(HasSubstr("if")));
  EXPECT_THAT(Optimized("[[-]>->+>+>+<<<<]", PassSet::Level(3), 8, rare), HasSubstr("if [0]"));
}

}  // namespace
}  // namespace bfbench
