#include "harness/profile/time_profile.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "backends/registry.h"
#include "harness/profile/time_summary.h"

namespace bfbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(TimeProfile, FindsTheLoopThatRunsAndNotTheOneWithMostCommands) {
  if (&FastestBackend() != &kTieredBackend) GTEST_SKIP() << "no native code on this machine";
  // The inner loop doubles a cell 255 times. The multiplications in it have no code of their own.
  const Source source = {"t.b", ",[>-[>+[->++<]>[-<+>]<<-]<,]"};
  MemoryStreams no_input("");
  const Profile counted = RunProfiled(source, {}, no_input).value();
  const std::string ones(500'000, 1);
  MemoryStreams input(ones);
  const TimeProfile profile = RunSampled(source, {}, counted.loops, input).value();
  EXPECT_EQ(profile.outcome.ending, Ending::kHalted);
  ASSERT_FALSE(profile.loops.empty());
  EXPECT_EQ(profile.loops[0].loop.open, 4);
}

Document Summary(const TimeProfile& profile) {
  const Source source = {"t.b", ",\n[.,]"};
  return SummariseTime(source, profile, LoopRemarks::Of(source, {}).value());
}

TEST(TimeSummary, GivesSharesByPhaseAndLoopAndSaysWhySpecialisingEnded) {
  const TimeProfile profile = {
      .outcome = {},
      .seconds = 0.025,
      .samples = {25, 0, 50, 0, 0, 0, 25},
      .loops = {{{.open = 2, .close = 5}, 50, 10}},
      .specializations = {{2, Specialization::Ending::kSavedTooLittle, 7, 3, 1.5}}};
  const Document summary = Summary(profile);
  ASSERT_EQ(summary.size(), 3);
  EXPECT_EQ(summary[0].heading, "Where the engine spends its 25.0 ms, from 100 samples");
  EXPECT_THAT(summary[0].table.rows.at(1), ElementsAre("50.0%", "general native code"));
  EXPECT_THAT(summary[1].table.rows.at(0),
              ElementsAre("2:1", "50.0%", "10.0%", "[.,]", HasSubstr("does I/O")));
  EXPECT_THAT(summary[2].table.rows.at(0),
              ElementsAre("2:1", "7", "3", "1.50x", HasSubstr("too little of the code")));
}

TEST(TimeSummary, GivesNoSharesFromAHandfulOfSamples) {
  const std::string text = ToText(
      Summary({.outcome = {}, .samples = {1, 0, 2}, .loops = {{{.open = 2, .close = 5}, 2}}}));
  EXPECT_THAT(text, HasSubstr("too short"));
  EXPECT_THAT(text, Not(HasSubstr("%")));
}

}  // namespace
}  // namespace bfbench
