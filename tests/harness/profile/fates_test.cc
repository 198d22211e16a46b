#include "harness/profile/fates.h"

#include <gtest/gtest.h>

namespace bfbench {
namespace {

// Of the first loop, on cells that the optimiser knows nothing of.
std::string Fate(const std::string& code) {
  const std::string text = ",>,>,<<" + code;
  return LoopFates::Of({"t.b", text}, {})->Describe(text.find('['));
}

TEST(LoopFates, SayWhatALoopBecame) {
  EXPECT_EQ(Fate("[-]"), "a store of zero");
  EXPECT_EQ(Fate("[->++<]"), "a multiplication");
  EXPECT_EQ(Fate("[>>]"), "a scan for zero");
  EXPECT_EQ(Fate("[.[-]]"), "an if");
  EXPECT_EQ(Fate(">>>[.]"), "removed, as it never runs");
}

TEST(LoopFates, SayWhyALoopStayed) {
  EXPECT_EQ(Fate("[.-]"), "a loop: does I/O");
  EXPECT_EQ(Fate("[+>>]"), "a loop: moves the pointer");
  EXPECT_EQ(Fate("[>[.-]<-]"), "a loop: holds loops that stayed");
  EXPECT_EQ(Fate("[>[>]+]"), "a loop: holds a scan");
  EXPECT_EQ(Fate("[]"), "a loop: its counter never changes");
  EXPECT_EQ(Fate("[>[->++<]>[-<+>]<<--]"), "a loop: its counter's step is even");
  EXPECT_EQ(Fate("[>[->++<]>[-<+>]<<-]"), "a loop: a cell in it has no closed form");
  EXPECT_EQ(Fate("[[->+++<]>[-<+>]<]"), "a loop: its counter's step is not constant");
}

}  // namespace
}  // namespace bfbench
