#include "harness/results/speed_gate.h"

#include <gmock/gmock.h>

#include <random>

#include "harness/results/pairing.h"
#include "tests/harness/results/samples.h"

namespace bfbench {
namespace {

using testing::HasSubstr;

class SpeedGateTest : public testing::Test {
 protected:
  // The machine's speed changes by some 20% from round to round, and by 1.5% within one.
  std::vector<bfbench::Run> Race(double slowdown, int rounds = 40) {
    const auto noise = [&](double size) { return std::lognormal_distribution<>(0, size)(random_); };
    std::vector<Sample> samples;
    for (int round = 0; round < rounds; ++round) {
      const double ns = 1e8 * noise(0.2);
      for (const auto& [name, factor] : {std::pair("new", slowdown), {"old", 1}}) {
        samples.push_back(Timed("a", name, static_cast<uint64_t>(ns * factor * noise(0.015))));
        samples.back().round = round;
      }
    }
    return GroupIntoRuns("", samples);
  }

  int CountAlarms(double slowdown, int trials) {
    int alarms = 0;
    for (int trial = 0; trial < trials; ++trial) {
      alarms += static_cast<int>(JudgeSpeed(Race(slowdown), "old", 1).value().is_slower);
    }
    return alarms;
  }

 private:
  std::mt19937 random_{1};
};

TEST_F(SpeedGateTest, PairingSeesThroughDrift) {
  const std::vector<Result> results = Race(1.03)[0].programs[0].results;
  EXPECT_LT(TimeRatio(results[0], results[1]).RelativeMargin(), 0.015);
  EXPECT_GT(Ratio(results[0].total_ns, results[1].total_ns).RelativeMargin(), 0.05);
}

TEST_F(SpeedGateTest, CatchesThreePercentWithFewFalseAlarms) {
  EXPECT_GE(CountAlarms(1.03, 100), 95);
  EXPECT_LE(CountAlarms(1, 200), 2);
}

TEST_F(SpeedGateTest, ProcessorTimeDecidesOnASharedCore) {
  std::mt19937 random(1);
  const auto judge = [&](uint64_t new_cpu_ns) {
    std::vector<Sample> samples;
    for (int round = 0; round < 40; ++round) {
      for (const auto& [name, cpu_ns] : {std::pair("new", new_cpu_ns), {"old", 1000}}) {
        samples.push_back(Timed("a", name, cpu_ns + random() % 2000));
        samples.back().round = round;
        samples.back().cpu_ns = cpu_ns;
      }
    }
    return JudgeSpeed(GroupIntoRuns("", samples), "old", 1).value();
  };
  EXPECT_THAT(judge(1030).lines.at(0), HasSubstr("takes +3.0% in processor time"));
  EXPECT_FALSE(judge(1000).is_slower);
}

TEST_F(SpeedGateTest, TooFewSamplesAreNoPass) {
  EXPECT_THAT(JudgeSpeed(Race(1.03, 1), "old", 1).status().ToString(), HasSubstr("too few"));
  EXPECT_TRUE(JudgeSpeed(Race(3, 1), "old", 1).value().is_slower);
}

TEST_F(SpeedGateTest, AnEntrantWithNoTimeFailsAndABaselineWithNoneJudgesNothing) {
  const std::vector<bfbench::Run> runs = GroupIntoRuns(
      "", Repeated({Timed("a", "old", 1000), Failed("a", "new", SampleStatus::kTimeout)}));
  EXPECT_TRUE(JudgeSpeed(runs, "old", 1).value().is_slower);
  EXPECT_THAT(JudgeSpeed(runs, "new", 1).status().ToString(), HasSubstr("finished no program"));
}

}  // namespace
}  // namespace bfbench
