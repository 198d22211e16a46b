#include <gmock/gmock.h>

#include "tests/frontend/passes/optimized.h"

namespace bfbench {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string Fused(std::string_view text) { return Optimized(text, TextbookAnd(Pass::kFuse)); }

TEST(Fuse, DoesTheWayBackOnTheWayThere) {
  EXPECT_EQ(Fused("[>+>]<<[>++<<<]"),
            "mark [0]; while [0]; [1] += 1; [1] += 2; move 2; end; mark [-2] and return left to 0; "
            "while [-2]; [-1] += 2; move -2; end; move -2");
}

TEST(Fuse, LetsTheBodiesMerge) {
  EXPECT_THAT(Optimized("[>+>]<<[>++<<<]", TextbookAnd(Pass::kFuse).With(Pass::kAffine)),
              HasSubstr("while [0]; [1] += 3; move 2; end"));
}

TEST(Fuse, AllowsACarryOnTheWayThere) {
  EXPECT_THAT(Fused("[>[->>+<<]>]<<[>+<<<]"), HasSubstr("mark"));
}

TEST(Fuse, SharesTheBookmarkWithARetracedScan) {
  EXPECT_EQ(
      Optimized("[>+>]<<[>+<<<]>>[>>]", TextbookAnd(Pass::kFuse).With(Pass::kRetrace)),
      "mark [0]; while [0]; [1] += 1; [1] += 1; move 2; end; mark [-2] and return left to 0; "
      "while [-2]; [-1] += 1; move -2; end; mark [0] and return right to 2; scan 2 until [0] is 0");
}

TEST(Fuse, LeavesWalksWhoseOrderMatters) {
  for (const char* text : {
           "[>[-<<+>>]>]<<[>[-]<<<]",  // The way there carries into a record that it has passed.
           "[>+>]<<[>[->>+<<]<<<]",    // The way back carries into one that it has passed.
           "[>+>]<<[>+<<<-]",          // The way back changes the next cell that it tests.
           "[>+>]<<[>+<<<<<]",         // Another stride.
           "[>+>]<<<<[>+<<<]",         // The way back misses the last record.
           "[>+>]<<[>+.<<<]",          // Output.
           "[->+>]<<[>+<<<]",          // The way there changes its markers.
       }) {
    EXPECT_THAT(Fused(text), Not(HasSubstr("mark"))) << text;
  }
}

}  // namespace
}  // namespace bfbench
