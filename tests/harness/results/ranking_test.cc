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

std::vector<std::string> Standings(const Run& run) {
  std::vector<std::string> rows;
  for (const size_t index : run.standings) {
    const Contender& contender = run.contenders[index];
    rows.push_back((contender.is_tied ? "=" : "") + std::to_string(contender.place.value_or(0)) +
                   " " + contender.label);
  }
  return rows;
}

// On ten programs, "strong" takes 1 µs and "fair" 4 µs. "weak" takes 50 µs on the first few.
std::vector<Sample> WithAWeakEntrant(int finished) {
  std::vector<Sample> samples;
  for (int number = 0; number < 10; ++number) {
    const std::string name = std::to_string(number);
    samples.insert(samples.end(),
                   {Timed(name, "strong", 1000), Timed(name, "fair", 4000),
                    number < finished ? Timed(name, "weak", 50'000)
                                      : Failed(name, "weak", SampleStatus::kTimeout)});
  }
  return samples;
}

TEST(Rank, AWeakEntrantShrinksNobodysMean) {
  for (const char* baseline : {"", "weak"}) {
    const auto run = Ranked(WithAWeakEntrant(2), baseline);
    EXPECT_EQ(run.common_programs, 10);
    EXPECT_EQ(run.contenders[*run.mean_baseline].label, "fair");
    EXPECT_THAT(Standings(run), ElementsAre("1 strong", "2 fair", "0 weak"));
    EXPECT_DOUBLE_EQ(run.contenders[1].speedup->value, 4);
    EXPECT_EQ(run.contenders[2].mean_programs, 2);
  }
}

TEST(Rank, AnEntrantThatMissesLittleHasAPlace) {
  const auto run = Ranked(WithAWeakEntrant(9));
  EXPECT_EQ(run.common_programs, 9);
  EXPECT_THAT(Standings(run), ElementsAre("1 strong", "2 fair", "3 weak"));
  EXPECT_FALSE(run.programs[9].results[0].speedup) << "nothing stands in for the baseline";
}

TEST(Rank, MarksTies) {
  EXPECT_THAT(Standings(Ranked(Repeated({Timed("a", "w", 300'000), Timed("a", "x", 200'100),
                                         Timed("a", "y", 200'000), Timed("a", "z", 100'000)}))),
              ElementsAre("1 z", "=2 y", "=2 x", "4 w"));
}

TEST(Rank, SplitsAGainIntoFewerOpsAndCheaperOps) {
  std::vector<Sample> samples = {Timed("a", "naive", 12'000), Timed("a", "goto", 1000)};
  samples[0].ops = 400;
  samples[1].ops = 100;
  const auto run = Ranked(samples);
  EXPECT_DOUBLE_EQ(run.contenders[1].gain->fewer_ops, 4);
  EXPECT_DOUBLE_EQ(run.contenders[1].gain->cheaper_ops, 3);
}

TEST(Rank, AStepIsWorthWhatItAddsToTheOneBefore) {
  const auto step = [](const char* on, const char* off, uint64_t ns) {
    Sample sample = Timed("a", "goto", ns);
    sample.pass_on = on;
    sample.pass_off = off;
    return sample;
  };
  const auto run =
      Ranked({step("clear", "", 100), step("none", "fold,clear", 600), step("fold", "clear", 300)});
  EXPECT_THAT(Labels(run.contenders),
              ElementsAre("goto with no pass", "goto up to fold", "goto up to clear"));
  EXPECT_FALSE(run.contenders[0].pass_worth);
  EXPECT_DOUBLE_EQ(run.contenders[1].pass_worth->value, 2);
  EXPECT_DOUBLE_EQ(run.contenders[2].pass_worth->value, 3);
}

TEST(Rank, TakesABaselineByName) {
  const std::vector<Sample> samples = {Timed("a", "naive", 8000), Timed("a", "folded", 2000)};
  EXPECT_DOUBLE_EQ(Ranked(samples, "folded").programs[0].results[0].speedup->value, 0.25);
  auto runs = GroupIntoRuns("r.csv", samples);
  EXPECT_THAT(Rank(runs, "jti").ToString(), HasSubstr("folded or naive, not 'jti'"));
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
