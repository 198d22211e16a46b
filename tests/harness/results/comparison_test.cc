#include "harness/results/comparison.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/harness/results/samples.h"

namespace bfbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CompareTest : public testing::Test {
 protected:
  Comparison Between(const std::vector<Sample>& before, const std::vector<Sample>& after,
                     const Tolerances& tolerances = {}) {
    before_ = GroupIntoRuns("old.csv", before);
    after_ = GroupIntoRuns("new.csv", after);
    return Compare(before_[0], after_[0], tolerances);
  }

  // From 100 µs to `percent` of that.
  Pair Change(uint64_t percent, const Tolerances& tolerances = {}) {
    return Between(Repeated({Timed("a", "jit", 100'000)}),
                   Repeated({Timed("a", "jit", percent * 1000)}), tolerances)
        .pairs.at(0);
  }

 private:
  std::vector<bfbench::Run> before_;
  std::vector<bfbench::Run> after_;
};

TEST_F(CompareTest, CallsOnlyWhatDriftCannotExplain) {
  EXPECT_EQ(Change(85).verdict, Verdict::kFaster);
  EXPECT_EQ(Change(95).verdict, Verdict::kUnsure);
  EXPECT_EQ(Change(106).verdict, Verdict::kUnsure);
  EXPECT_FALSE(Change(106).regression);
  EXPECT_TRUE(Change(106, {.drift_percent = 1}).regression);
  EXPECT_EQ(Change(115).verdict, Verdict::kSlower);
  EXPECT_TRUE(Change(115).regression);
  EXPECT_NEAR(Change(115).change->value, 1.15, 1e-9);
}

TEST_F(CompareTest, ASlowdownWithinTheThresholdIsNoRegression) {
  const Pair pair = Change(115, {.threshold_percent = 20});
  EXPECT_EQ(pair.verdict, Verdict::kSlower);
  EXPECT_FALSE(pair.regression);
}

TEST_F(CompareTest, TellsOneSlowPairOfSixtyFromNoiseAndDrift) {
  std::mt19937 random(1);
  const auto noise = [&](double size) { return std::lognormal_distribution<>(0, size)(random); };
  const auto run = [&](double first_pair) {
    std::vector<Sample> samples;
    const double drift = noise(0.015);
    for (int pair = 0; pair < 60; ++pair) {
      const double median = 1e6 * drift * noise(0.005) * (pair == 0 ? first_pair : 1);
      for (int sample = 0; sample < 10; ++sample) {
        samples.push_back(
            Timed(std::to_string(pair), "jit", static_cast<uint64_t>(median * noise(0.02))));
      }
    }
    return samples;
  };
  int false_alarms = 0;
  int caught = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const std::vector<Sample> before = run(1);
    false_alarms += static_cast<int>(Between(before, run(1)).HasRegression());
    caught += static_cast<int>(Between(before, run(1.15)).pairs[0].regression);
  }
  EXPECT_LE(false_alarms, 10);
  EXPECT_GE(caught, 190);
}

TEST_F(CompareTest, FewSamplesNeverPassALargeSlowdown) {
  const auto from_100_to = [&](uint64_t ns) {
    return Between({Timed("a", "jit", 100)}, {Timed("a", "jit", ns)});
  };
  EXPECT_TRUE(from_100_to(19'500).HasRegression());
  EXPECT_TRUE(from_100_to(150).HasRegression());
  EXPECT_FALSE(from_100_to(125).HasRegression());
  EXPECT_THAT(from_100_to(125).CheckDecided().ToString(), HasSubstr("too few"));
  EXPECT_TRUE(from_100_to(105).CheckDecided().ok());
  EXPECT_THAT(ToText(Tabulate(from_100_to(105))), HasSubstr("In 1 pair the samples are too few"));
  EXPECT_TRUE(Between({Timed("a", "jit", 100), Timed("a", "jit", 110)},
                      {Timed("a", "jit", 300), Timed("a", "jit", 330)})
                  .HasRegression());
}

TEST_F(CompareTest, TwoFailuresAreNoComparison) {
  const Sample crash = Failed("a", "jit", SampleStatus::kCrash);
  EXPECT_THAT(Between({crash}, {crash}).CheckDecided().ToString(), HasSubstr("nothing to compare"));
}

TEST_F(CompareTest, NeverComparesSizes) {
  const auto sized = [](const char* size) {
    Sample sample = Timed("a", "jit", 100);
    sample.size = size;
    return std::vector{sample};
  };
  EXPECT_FALSE(Between(sized("small"), sized("large")).HasCommonPair());
  EXPECT_FALSE(Between(sized(""), sized("small")).HasCommonPair());
  EXPECT_TRUE(Between(sized(""), sized("medium")).HasCommonPair());
}

TEST_F(CompareTest, FailuresCountOnlyWhenTheyAreNew) {
  const Comparison comparison =
      Between({Timed("a", "jit", 9), Failed("b", "jit", SampleStatus::kTimeout),
               Failed("c", "jit", SampleStatus::kCrash), Timed("d", "jit", 9)},
              {Failed("a", "jit", SampleStatus::kTimeout), Timed("b", "jit", 9),
               Failed("c", "jit", SampleStatus::kCrash), Timed("e", "jit", 9)});
  std::vector<std::string> verdicts;
  for (const Pair& pair : comparison.pairs) {
    verdicts.push_back(std::string(Name(pair.verdict)) + (pair.regression ? "!" : ""));
  }
  EXPECT_THAT(verdicts, ElementsAre("broken!", "fixed", "failing", "removed", "added"));
}

TEST_F(CompareTest, SaysWhatDiffersAndStillCompares) {
  Sample changed = Timed("a", "jit", 200'000);
  changed.program_hash = "other";
  changed.run.machine = "server";
  changed.opt_level = 2;
  const Comparison comparison =
      Between(Repeated({Timed("a", "jit", 100'000)}), Repeated({changed}));
  EXPECT_THAT(comparison.differences,
              ElementsAre(HasSubstr("machines differ"), HasSubstr("level of jit differs"),
                          HasSubstr("program a differs")));
  EXPECT_TRUE(comparison.HasRegression());
}

TEST_F(CompareTest, DoesNotSetAWholeProcessAgainstAPartOfOne) {
  Sample whole = Timed("a", "jit", 200'000);
  whole.measured = Measured::kWholeProcess;
  const Comparison comparison = Between(Repeated({Timed("a", "jit", 100'000)}), Repeated({whole}));
  EXPECT_THAT(comparison.differences, ElementsAre(HasSubstr("cannot be compared")));
  EXPECT_FALSE(comparison.HasCommonPair());
}

}  // namespace
}  // namespace bfbench
