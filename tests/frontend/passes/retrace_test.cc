#include <gmock/gmock.h>

#include "tests/frontend/passes/optimized.h"

namespace bfbench {
namespace {

std::string Retraced(std::string_view text) { return Optimized(text, TextbookAnd(Pass::kRetrace)); }

TEST(Retrace, JumpsBackOverAWalk) {
  EXPECT_EQ(Retraced("[>+>]<<[<<]"),
            "mark [0]; while [0]; [1] += 1; move 2; end; mark [-2] and return left to 0; scan -2 "
            "until [-2] is 0; move -2");
  EXPECT_EQ(Retraced("[>]<[<]>[>]"),
            "mark [0]; scan 1 until [0] is 0; mark [-1] and return left to 0; scan -1 until [-1] "
            "is 0; mark [0] and return right to 1; scan 1 until [0] is 0");
}

TEST(Retrace, CarriesATrailRoundALoopAndStartsItEmpty) {
  EXPECT_EQ(Retraced("[[>].<[<]>-]"),
            "mark [0]; while [0]; mark [0] and return right to 1; scan 1 until [0] is 0; write "
            "[0]; mark [-1] and return left to 0; scan -1 until [-1] is 0; [0] -= 1; end");
}

TEST(Retrace, EmptiesTheTrailOnAWayThatLosesIt) {
  EXPECT_EQ(Optimized("[>>]>[>[-]]<<<[<<]", TextbookAnd(Pass::kRetrace).With(Pass::kIfs)),
            "mark [0]; scan 2 until [0] is 0; if [1]; [2] = 0; move 1; mark [0]; end; mark [-2] "
            "and return left to 0; scan -2 until [-2] is 0; move -2");
}

TEST(Retrace, JumpsOverWhatLiesBeyondAStore) {
  EXPECT_EQ(Retraced("[>]<-<[<]"),
            "mark [0]; scan 1 until [0] is 0; [-1] -= 1; mark [-2] and return left to 1; scan -1 "
            "until [-2] is 0; move -2");
}

TEST(Retrace, LeavesAWayBackThatWasStoredInto) {
  EXPECT_EQ(Retraced("[->>]<<[<<]"),
            "while [0]; [0] -= 1; move 2; end; scan -2 until [-2] is 0; move -2");
  EXPECT_EQ(Retraced("[>]<<[-]>[<]"),
            "scan 1 until [0] is 0; [-2] = 0; scan -1 until [-1] is 0; move -1");
  EXPECT_EQ(Retraced("[>>]<[<<]"), "scan 2 until [0] is 0; scan -2 until [-1] is 0; move -1");
}

}  // namespace
}  // namespace bfbench
