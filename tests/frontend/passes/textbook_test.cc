// Golden tests: each rewrite, and beside it what it must leave alone.
#include <gmock/gmock.h>

#include "tests/frontend/passes/optimized.h"

namespace bfbench {
namespace {

TEST(Offsets, LeaveOneMovePerLoop) {
  EXPECT_EQ(Optimized(">+>+<.[>-.>]", PassSet::Level(2)),
            "[1] += 1; [2] += 1; write [1]; while [1]; [2] -= 1; write [2]; move 2; end; move"
            " 1");
}

TEST(Clear, TakesAnyOddStep) {
  EXPECT_EQ(Optimized("[-]", PassSet::Level(2)), "[0] = 0");
  EXPECT_EQ(Optimized("[+++]", PassSet::Level(2)), "[0] = 0");
}

TEST(Clear, LeavesLoopsThatMayNeverEnd) {
  EXPECT_EQ(Optimized("[--]", PassSet::Level(2)), "while [0]; [0] -= 2; end");
  EXPECT_EQ(Optimized("[]", PassSet::Level(2)), "while [0]; end");
}

TEST(Multiply, UsesTheInverseOfTheStep) {
  EXPECT_EQ(Optimized("[->++>-<<]", PassSet::Level(2)), "[1] += 2*[0]; [2] -= [0]; [0] = 0");
  EXPECT_EQ(Optimized("[--->+<]", PassSet::Level(2)), "[1] -= 85*[0]; [0] = 0");
  EXPECT_EQ(Optimized("[--->+<]", PassSet::Level(2), 64),
            "[1] = [1] - 6148914691236517205*[0]; [0] = 0");
}

TEST(Multiply, LeavesEvenStepsAndMovingLoops) {
  EXPECT_EQ(Optimized("[-->+<]", PassSet::Level(2)), "while [0]; [0] -= 2; [1] += 1; end");
  EXPECT_EQ(Optimized("[->+]<[->+<<]", PassSet::Level(2)),
            "[0] -= 1; scan 1 until [0] is -1; [0] = 0; while [-1]; [-1] -= 1; [0] += 1; move"
            " -1; end; move -1");
}

TEST(Scan, FindsAnyValueAtAnyStride) {
  EXPECT_EQ(Optimized("[<<<]", PassSet::Level(2)), "scan -3 until [0] is 0");
  EXPECT_EQ(Optimized("[++>>--]", PassSet::Level(2)), "[0] += 2; scan 2 until [0] is 2; [0] = 0");
}

TEST(Scan, LeavesLoopsThatChangeWhatTheyPass) {
  EXPECT_EQ(Optimized("[->++]", PassSet::Level(2)), "while [0]; [0] -= 1; [1] += 2; move 1; end");
  EXPECT_EQ(Optimized("[->]", PassSet::Level(2)), "while [0]; [0] -= 1; move 1; end");
}

}  // namespace
}  // namespace bfbench
