#include "harness/timing/timer.h"

#include <gmock/gmock.h>

#include "tests/harness/broken_backends.h"

namespace bfbench {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class TimerTest : public ::testing::Test {
 protected:
  // Gates on the first program alone.
  void Time(double timeout_seconds = 60, bool gated = true) {
    const std::vector<GateRecord> gate =
        RunGate({programs_.data(), gated ? 1U : 0U}, runners_, {}, GiveUp::kAtFirstFailure).value();
    Timer timer({}, {timeout_seconds}, {.repetitions = 3}, [this](const Sample& sample) {
      samples_.push_back(sample);
      return absl::OkStatus();
    });
    Surveyor surveyor;
    ASSERT_TRUE(timer.Add(programs_, runners_, gate, surveyor).ok());
    ASSERT_TRUE(timer.Run().ok());
    json_ = timer.BenchmarkJson();
  }

  std::vector<std::string_view> Statuses(std::string_view program, std::string_view backend) const {
    std::vector<std::string_view> statuses;
    for (const Sample& sample : samples_) {
      if (sample.program != program || sample.backend != backend) continue;
      statuses.push_back(Name(sample.status));
      EXPECT_EQ(sample.total_ns.has_value(), sample.status == SampleStatus::kOk);
    }
    return statuses;
  }

  std::vector<Case> programs_ = {CaseOf("one", "+.", "", "\1"),
                                 CaseOf("seven", "+++++++.", "", "\7")};
  Runners runners_;
  std::vector<Sample> samples_;
  std::string json_;
};

TEST_F(TimerTest, InterleavesRepetitionsAndSplitsTheTime) {
  runners_.push_back(RunnerWith<NoFault>("sound"));
  Time();
  ASSERT_EQ(samples_.size(), 6);
  for (size_t index = 0; index < samples_.size(); ++index) {
    const Sample& sample = samples_[index];
    EXPECT_EQ(sample.repetition, index / 2);
    EXPECT_EQ(sample.round, index / 2);
    EXPECT_EQ(sample.prepare_ns.value() + sample.run_ns.value(), sample.total_ns);
    EXPECT_EQ(sample.commands, sample.program == "one" ? 2 : 8);
  }
}

TEST_F(TimerTest, GivesNoTimeToABackendThatFailedTheGate) {
  runners_.push_back(RunnerWith<MoveOnceMore>("broken"));
  runners_.push_back(RunnerWith<NoFault>("sound"));
  Time();
  EXPECT_THAT(Statuses("one", "broken"), ElementsAre("not-run"));
  EXPECT_THAT(Statuses("seven", "broken"), ElementsAre("not-run"));
  EXPECT_THAT(Statuses("seven", "sound"), ElementsAre("ok", "ok", "ok"));
}

TEST_F(TimerTest, ChecksEverySample) {
  runners_.push_back(RunnerWith<WriteOnceMoreAfterSeven>("subtle"));
  Time();
  EXPECT_THAT(Statuses("one", "subtle"), ElementsAre("ok", "ok", "ok"));
  EXPECT_THAT(Statuses("seven", "subtle"), ElementsAre("wrong"));
  EXPECT_THAT(json_, HasSubstr("one/subtle"));
  EXPECT_THAT(json_, Not(HasSubstr("seven/subtle")));
}

TEST_F(TimerTest, TriesASlowPairOnce) {
  runners_.push_back(RunnerWith<Hang>("slow"));
  Time(0.05, /*gated=*/false);
  EXPECT_THAT(Statuses("one", "slow"), ElementsAre("timeout"));
}

}  // namespace
}  // namespace bfbench
