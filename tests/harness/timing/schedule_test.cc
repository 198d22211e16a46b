#include "harness/timing/schedule.h"

#include <gmock/gmock.h>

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

}  // namespace
}  // namespace bfbench
