// Golden tests: each rewrite, and beside it what it must leave alone.
#include <gmock/gmock.h>

#include "tests/frontend/passes/optimized.h"

namespace bfbench {
namespace {

TEST(Affine, ComputesEachCellOnce) {
  EXPECT_EQ(Optimized("[->+>+<<]>>[-<<+>>]<<", TextbookAnd(Pass::kAffine)),
            "[1] += [0]; [0] += [2]; [2] = 0");
  EXPECT_EQ(Optimized(">>[-]<<[->>+<<]>[-<+>]>[-<+>]<<", TextbookAnd(Pass::kAffine)),
            "[2] = 0; [0] = [1], [1] = [0]");
}

TEST(Affine, StopsAtOutput) {
  EXPECT_EQ(Optimized("+.-", TextbookAnd(Pass::kAffine)), "[0] += 1; write [0]; [0] -= 1");
}

TEST(Constants, FlowThroughArithmeticAndTests) {
  EXPECT_EQ(Optimized("[-]+++[->++<][.]", TextbookAnd(Pass::kConstants)),
            "[0] = 0; [0] = 3; [1] += 6; [0] = 0");
}

TEST(Constants, HoldInALoopThatKeepsThem) {
  EXPECT_EQ(Optimized(">[-]<[>+.[-]<,]", TextbookAnd(Pass::kConstants)),
            "[1] = 0; while [0]; [1] = 1; write [1]; [1] = 0; read [0]; end");
}

TEST(Constants, DoNotHoldInALoopThatChangesThem) {
  EXPECT_EQ(Optimized(">[-]<[>+.<,]", TextbookAnd(Pass::kConstants)),
            "[1] = 0; while [0]; [1] += 1; write [1]; read [0]; end");
}

TEST(DeadCode, RemovesAStoreThatIsOverwritten) {
  EXPECT_EQ(Optimized("+>.<[-]", TextbookAnd(Pass::kDeadCode)), "write [1]; [0] = 0");
}

TEST(DeadCode, KeepsAStoreBeforeARead) {
  EXPECT_EQ(Optimized("+,[-]", TextbookAnd(Pass::kDeadCode)), "[0] += 1; read [0]; [0] = 0");
}

TEST(Sinking, CancelsParkingACellAgainstFetchingItBack) {
  EXPECT_EQ(Optimized(">[-]<[.[->+<]]>[-<+>]<", PassSet::Level(3)),
            "[1] = 0; if [0]; write [0]; end");
}

TEST(Sinking, LeavesADrainThatNothingUndoes) {
  EXPECT_EQ(Optimized("[.[->+<]]>[->+<]<", PassSet::Level(3)),
            "if [0]; write [0]; [1] += [0]; [0] = 0; end; [2] += [1]; [1] = 0");
}

}  // namespace
}  // namespace bfbench
