#include "harness/results/ranking.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/harness/results/samples.h"

namespace bfbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Run Ranked(const std::vector<Sample>& samples, const std::string& baseline = "") {
  std::vector<Run> runs = GroupIntoRuns("r.csv", samples);
  EXPECT_TRUE(Rank(runs, baseline).ok());
  EXPECT_EQ(runs.size(), 1);
  return runs[0];
}

std::vector<std::string> Labels(const auto& items) {
  std::vector<std::string> labels;
  labels.reserve(items.size());
  for (const auto& item : items) labels.push_back(item.label);
  return labels;
}

Sample WholeProcess(Sample sample) {
  sample.measured = Measured::kWholeProcess;
  return sample;
}

Sample Engine(const Sample& timed) {
  Sample sample = WholeProcess(timed);
  sample.opt_level.reset();
  return sample;
}

TEST(Runs, AreNeverPooled) {
  std::vector<Sample> samples = {Timed("a", "naive", 10), Timed("a", "naive", 30),
                                 Timed("a", "naive", 50)};
  samples[1].run.machine = "another";
  samples[2].run.id = "later";
  EXPECT_EQ(GroupIntoRuns("r.csv", samples).size(), 3);
}

TEST(Runs, LabelsSayWhatDiffersAndFollowTheLadder) {
  std::vector<Sample> samples = {Engine(Timed("a", "beef", 1)), Timed("a", "folded", 1),
                                 Timed("a", "folded", 1),       Timed("b", "folded", 1),
                                 Timed("b", "naive", 1),        Engine(Timed("b", "naive", 1))};
  samples[2].opt_level = samples[3].opt_level = 3;
  samples[3].pass_off = "scan";
  samples[4].cell_bits = 16;
  const auto run = Ranked(samples);
  EXPECT_THAT(Labels(run.contenders),
              ElementsAre("naive O0", "folded O0", "folded O3", "folded O3 without scan",
                          "naive (engine)", "beef"));
  EXPECT_THAT(Labels(run.programs), ElementsAre("a", "b 8-bit", "b 16-bit"));
}

TEST(Runs, OneWrongSampleVoidsTheTimes) {
  const auto run = Ranked({Timed("a", "naive", 10), Failed("a", "naive", SampleStatus::kTimeout),
                           Failed("a", "naive", SampleStatus::kWrong)});
  EXPECT_EQ(run.programs[0].results[0].status, SampleStatus::kWrong);
  EXPECT_EQ(run.programs[0].Finished(0), nullptr);
}

TEST(Rank, MeansCoverOnlyWhatAllFinished) {
  const auto run = Ranked(Repeated(
      {Timed("a", "naive", 1000), Timed("a", "calls", 2000), Timed("b", "naive", 1000),
       Timed("b", "calls", 8000), Timed("c", "naive", 1000),
       Failed("c", "calls", SampleStatus::kTimeout), Failed("a", "jumps", SampleStatus::kWrong)}));
  EXPECT_EQ(run.baseline, 1);
  EXPECT_EQ(run.common_programs, 2);
  EXPECT_DOUBLE_EQ(run.contenders[0].speedup->value, 4);
  EXPECT_LT(run.contenders[0].speedup->low, 4);
  EXPECT_EQ(run.contenders[1].speedup->low, 1);
  EXPECT_FALSE(run.contenders[2].speedup);
  EXPECT_EQ(run.programs[2].reference, 0);
}

TEST(Rank, TakesABaselineByName) {
  const std::vector<Sample> samples = {Timed("a", "naive", 8000), Timed("a", "folded", 2000)};
  EXPECT_DOUBLE_EQ(Ranked(samples, "folded").programs[0].results[0].speedup->value, 0.25);
  auto runs = GroupIntoRuns("r.csv", samples);
  EXPECT_THAT(Rank(runs, "jti").ToString(), HasSubstr("named jti; they have folded, naive"));
}

TEST(Rank, APassIsWorthTheTimeWithoutIt) {
  std::vector<Sample> samples = {Timed("a", "naive", 9000), Timed("a", "folded", 1000),
                                 Timed("a", "folded", 3000)};
  samples[2].pass_off = "scan";
  const auto run = Ranked(samples);
  EXPECT_FALSE(run.contenders[1].pass_worth);
  EXPECT_DOUBLE_EQ(run.contenders[2].pass_worth->value, 3);
}

TEST(Rank, RacesTheFastestCorrectEngineAndCapsTheRatios) {
  const auto run = Ranked({
      WholeProcess(Timed("a", "naive", 100)),
      Engine(Timed("a", "x", 200)),
      Engine(Timed("a", "y", 900)),
      WholeProcess(Timed("b", "naive", 100)),
      Engine(Failed("b", "x", SampleStatus::kWrong)),
      Engine(Timed("b", "y", 50'000)),
      WholeProcess(Timed("c", "naive", 100)),
      WholeProcess(Timed("a", "calls", 1)),
      WholeProcess(Failed("b", "calls", SampleStatus::kCrash)),
      Timed("a", "jumps", 1),
      Timed("b", "jumps", 1),
  });
  EXPECT_DOUBLE_EQ(run.programs[1].results[0].lead->value, 500);
  EXPECT_DOUBLE_EQ(run.contenders[0].race_score->value, 4);
  EXPECT_FALSE(run.contenders[1].race_score) << "failing a program must not help";
  EXPECT_FALSE(run.contenders[2].race_score) << "it was not timed as the engines were";
}

}  // namespace
}  // namespace bfbench
