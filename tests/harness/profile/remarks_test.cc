#include "harness/profile/remarks.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace bfbench {
namespace {

using testing::StartsWith;

// Of the first loop, on cells that the optimiser knows nothing of.
std::string Remarked(const std::string& code) {
  const std::string text = ",>,>,<<" + code;
  return LoopRemarks::Of({"t.b", text}, {})->Describe(text.find('['));
}

TEST(LoopRemarks, SayWhatALoopBecame) {
  EXPECT_EQ(Remarked("[-]"), "a store of zero");
  EXPECT_EQ(Remarked("[->++<]"), "a multiplication");
  EXPECT_EQ(Remarked("[-" + std::string(2000, '>') + "+" + std::string(2000, '<') + "]"),
            "a multiplication, under an if");
  EXPECT_EQ(Remarked("[>>]"), "a scan for zero");
  EXPECT_EQ(Remarked(">>>[.]"), "removed, as it never runs");
}

TEST(LoopRemarks, NameEachPassThatDeclined) {
  EXPECT_EQ(Remarked("[.-]"), "a loop: does I/O (polynomial, leap)");
  EXPECT_EQ(Remarked("[+>>]"), "a loop: moves the pointer (polynomial, leap)");
  EXPECT_EQ(Remarked("[>[->++<]>[-<+>]<<-]"),
            "a loop: a cell in it has no closed form (polynomial); no path through it only counts "
            "(leap)");
  EXPECT_EQ(Remarked("[.[-]]"), "an if: holds more than arithmetic (select)");
}

TEST(LoopRemarks, SayWhyThereIsNoClosedForm) {
  EXPECT_THAT(Remarked("[>[.-]<-]"), StartsWith("a loop: does I/O"));
  EXPECT_THAT(Remarked("[[--]+]"), StartsWith("a loop: holds loops that stayed"));
  EXPECT_THAT(Remarked("[>[>]+]"), StartsWith("a loop: holds a scan"));
  EXPECT_THAT(Remarked("[]"), StartsWith("a loop: its counter never changes"));
  EXPECT_THAT(Remarked("[>[->++<]>[-<+>]<<--]"), StartsWith("a loop: its counter's step is even"));
  EXPECT_THAT(Remarked("[[->+++<]>[-<+>]<]"),
              StartsWith("a loop: its counter's step is not constant"));
}

}  // namespace
}  // namespace bfbench
