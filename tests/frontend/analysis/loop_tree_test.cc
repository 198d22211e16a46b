#include "frontend/analysis/loop_tree.h"

#include <gtest/gtest.h>

#include "frontend/passes/pipeline.h"

namespace bfbench {
namespace {

// For a program that is one loop.
LoopTree::Loop Outermost(std::string_view text) {
  return LoopTree(Translate({"test.b", text}, {}, {.passes = PassSet::Level(2)}).value()).At(0);
}

TEST(LoopTree, ASummaryCoversTheLoopsInside) {
  const LoopTree::Loop loop = Outermost("[>[>[>+<,]<-]<-]");
  EXPECT_TRUE(loop.body.does_io());
  EXPECT_TRUE(loop.body.Holds(OpKind::kLoop));
  EXPECT_FALSE(loop.Spares(3));
  EXPECT_TRUE(loop.Spares(4));
  EXPECT_TRUE(loop.Spares(-1));
}

TEST(LoopTree, AFixedMoveDoesNotSteerButAnInnerOneDoes) {
  EXPECT_FALSE(Outermost("[+>>]").body.steers());
  EXPECT_FALSE(Outermost("[+>>]").Spares(5));
  EXPECT_TRUE(Outermost("[[+>>]-]").body.steers());
  EXPECT_TRUE(Outermost("[[>]-]").body.steers());
}

}  // namespace
}  // namespace bfbench
