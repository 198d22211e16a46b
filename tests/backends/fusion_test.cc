// Fused walks in `tiered`, whose other tiers know nothing of fusion.
#include <gtest/gtest.h>

#include "tests/backends/finished.h"

namespace bfbench {
namespace {

class FusionTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!kTieredBackend.availability().ok()) GTEST_SKIP();
  }

  void ExpectAsInterpreted(const std::string& text, const std::string& input, Rewrite wanted) {
    RewriteCounts rewrites = {};
    const Finished run(kTieredBackend, text,
                       {.dialect = {}, .warm_up = 0.01, .rewrites = &rewrites}, input);
    const Finished plain(kFoldedBackend, text, {.dialect = {}, .passes = {}}, input);
    EXPECT_EQ(run.output, plain.output);
    EXPECT_GT(rewrites[static_cast<int>(wanted)], 0);
  }
};

// The way there holds a loop until the passes make a product of it, so it has a fuel exit.
TEST_F(FusionTest, FuelNeverRunsOutBetweenTheTwoWalks) {
  const std::string read = ">>>>>>,[>,>>>>>,]<<<<<<[<<<<<<]";
  const std::string there = ">>>>>>[>>>>[-]<<[-]+++[-<[->>+>+<<<]>>>[-<<<+>>>]<<]>>>>]";
  const std::string back = "<<<<<<[>>>+<<<<<<<<<]";
  ExpectAsInterpreted(read + ",[[-]" + there + back + Moves(9) + "." + Moves(-9) + ",]",
                      std::string(100, '\1') + '\0' + std::string(3000, '\1'),
                      Rewrite::kWalksFused);
}

// The walks are in a loop that divides, of which the specialiser makes a summary.
TEST_F(FusionTest, SummariesHaveNoBookmark) {
  std::string input;
  for (int index = 0; index < 20'000; ++index) input += static_cast<char>(1 + index * 37 % 255);
  ExpectAsInterpreted(
      ",[>[-]+++++++<[->->+<[>-]>[<+++++++>>>>+<<<<>->]<<<>>>>>>>>>>>>>>[>+>]<<[>+<<<]>>"
      "<<<<<<<<<<<<<<]>>>>>.[-]<<<<<,]",
      input, Rewrite::kLoopAccelerated);
}

}  // namespace
}  // namespace bfbench
