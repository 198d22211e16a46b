#include "harness/profile/survey.h"

#include <gtest/gtest.h>

namespace bfbench {
namespace {

Demands Surveyed(const char* text, int64_t max_steps = 1000, int cell_bits = 8) {
  Overrides overrides;
  overrides.cell_bits = cell_bits;
  return Surveyor().Survey(MakeCase("", Bytes(text), overrides), max_steps).value();
}

TEST(SurveyTest, CountsCommandsAndSeesWhatAProgramNeeds) {
  const Demands modest = Surveyed("++[>>+-<<-]");
  EXPECT_TRUE(modest.halted);
  EXPECT_EQ(modest.commands, 3 + 2 * 8);
  EXPECT_EQ(modest.rightmost, 2);
  EXPECT_FALSE(modest.wraps || modest.reads_past_end);

  const Demands exacting = Surveyed("<<<>>>-+,");
  EXPECT_EQ(exacting.leftmost, -3);
  EXPECT_TRUE(exacting.wraps && exacting.reads_past_end);
}

TEST(SurveyTest, GivesUpAtAFixedPlace) {
  const Demands endless = Surveyed("+[]", 1000);
  EXPECT_FALSE(endless.halted);
  EXPECT_EQ(endless.commands, 1001);
  EXPECT_FALSE(Surveyed("+[[>]+[<]>]").halted) << "scans count";
  EXPECT_FALSE(Surveyed("+[>+>+>+>+>+>+>.<<<<<<<+]").halted) << "255 trips, but long ones";
}

TEST(SurveyTest, ReachesTheEndOfALongCountedLoop) {
  const Demands demands = Surveyed("-[-]<", 1000, /*cell_bits=*/32);
  EXPECT_TRUE(demands.halted);
  EXPECT_EQ(demands.commands, 3 + 2.0 * UINT32_MAX);
  EXPECT_EQ(demands.leftmost, -1);
}

}  // namespace
}  // namespace bfbench
