#include "harness/timing/schedule.h"

#include <gmock/gmock.h>

#include "harness/results/statistics.h"

namespace bfbench {
namespace {

using ::testing::ElementsAre;

struct ModelPair {
  size_t program;
  double seconds;
  bool noisy;
};

// How many samples each pair gets.
std::vector<size_t> Simulate(const std::vector<ModelPair>& models, const Schedule& schedule) {
  std::vector<PairHistory> pairs(models.size());
  std::ranges::transform(models, pairs.begin(),
                         [](const ModelPair& model) { return PairHistory{model.program}; });
  for (auto round = NextRound(pairs, schedule); !round.empty();
       round = NextRound(pairs, schedule)) {
    for (const size_t index : round) {
      const bool disturbed = models[index].noisy && pairs[index].samples_ns.size() % 2 == 1;
      pairs[index].samples_ns.push_back(models[index].seconds * (disturbed ? 2e9 : 1e9));
      pairs[index].spent_seconds += models[index].seconds;
    }
  }
  std::vector<size_t> counts(pairs.size());
  std::ranges::transform(pairs, counts.begin(),
                         [](const PairHistory& pair) { return pair.samples_ns.size(); });
  return counts;
}

TEST(ScheduleTest, FixedRepetitionsIgnoreTheBudget) {
  EXPECT_THAT(Simulate({{0, 100, false}, {0, 0.001, true}}, {4, 1}), ElementsAre(4, 4));
}

TEST(ScheduleTest, AProgramStopsOnceAllItsPairsArePrecise) {
  EXPECT_THAT(
      Simulate({{0, 0.01, false}, {0, 0.01, false}, {1, 0.01, false}, {1, 0.01, true}}, {{}, 60}),
      ElementsAre(6, 6, 100, 100));
}

TEST(ScheduleTest, SlowPairsGetFewerAndTheBudgetHolds) {
  EXPECT_THAT(Simulate({{0, 8, true}, {0, 1, true}}, {{}, 20}), ElementsAre(1, 12));
}

TEST(ScheduleTest, EveryPairGetsOneAndQuickOnesAnIntervalWhateverTheBudget) {
  EXPECT_THAT(Simulate({{0, 50, true}, {0, 0.01, true}}, {{}, 1}), ElementsAre(1, 6));
}

TEST(ScheduleTest, AVerdictGetsTheWholeBudget) {
  EXPECT_THAT(Simulate({{0, 0.125, false}, {0, 0.125, false}}, {{}, 10, false}),
              ElementsAre(40, 40));
}

TEST(ScheduleTest, ThePairsOfAProgramRunBackToBackInEitherOrder) {
  const std::vector<PairHistory> pairs = {{0}, {0}, {1}, {1}, {2}, {2}};
  std::mt19937 random(1);
  int in_order = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<size_t> round = {0, 1, 2, 3, 4, 5};
    Arrange(round, pairs, random);
    for (size_t i = 0; i < round.size(); i += 2) EXPECT_EQ(round[i] / 2, round[i + 1] / 2);
    in_order += static_cast<int>(round[0] < round[1]);
  }
  EXPECT_NEAR(in_order, 100, 25);
}

// The rule does most harm where the noise is near the margin that it aims for.
TEST(ScheduleTest, IntervalsHoldTheTruthUnderTheStoppingRule) {
  constexpr int kTrials = 3000;
  std::mt19937 random(1);
  int held = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::lognormal_distribution<double> time(0, 0.03 + 0.01 * (trial % 4));
    std::vector<PairHistory> pairs(1);
    while (!NextRound(pairs, {{}, 1}).empty()) pairs[0].samples_ns.push_back(time(random));
    const Estimate median = Median(pairs[0].samples_ns);
    held += static_cast<int>(median.low <= 1 && 1 <= median.high);
    if (pairs[0].samples_ns.size() < 100) {
      EXPECT_LE(median.RelativeMargin(), 0.02);
    }
  }
  EXPECT_GE(held, 0.95 * kTrials);
}

}  // namespace
}  // namespace bfbench
