#include <gmock/gmock.h>

#include <array>
#include <atomic>
#include <thread>

#include "backends/registry.h"

namespace bfbench {
namespace {

using testing::HasSubstr;

class LimitsTest : public testing::TestWithParam<const Backend*> {
 protected:
  void SetUp() override {
    if (!GetParam()->availability().ok()) GTEST_SKIP();
  }

  Outcome RunProgram(const std::string& text, const Dialect& dialect = {}, Limits limits = {}) {
    const Options options{.dialect = dialect, .passes = PassSet::Level(GetParam()->default_level)};
    return Execute(*Compile(*GetParam(), {"test.b", text}, options).value(), streams_, limits,
                   /*tape_cells=*/100'000);
  }

  MemoryStreams streams_{"a"};
};

TEST_P(LimitsTest, RunawayPointersHitTheTapeLimit) {
  for (const int bits : {8, 64}) {
    for (const char direction : {'<', '>'}) {
      for (const int stride : {1, 9, 5000, 300'000}) {
        const Outcome outcome =
            RunProgram("+[" + std::string(stride, direction) + "+]", {.cell_bits = bits});
        EXPECT_EQ(outcome.ending, Ending::kTapeLimit) << bits << direction << stride;
        EXPECT_THAT(outcome.message, HasSubstr("--tape-cells"));
      }
    }
  }
}

TEST_P(LimitsTest, SearchesThatNeverEndHitTheTapeLimit) {
  EXPECT_EQ(RunProgram("+[->+]").ending, Ending::kTapeLimit);
  EXPECT_EQ(RunProgram("+[-<<<+]").ending, Ending::kTapeLimit);
}

TEST_P(LimitsTest, TheLastCellIsUsableAndTheNextIsNot) {
  EXPECT_EQ(RunProgram(std::string(100'000, '>') + ">[-]<,[-]+").ending, Ending::kHalted);
  EXPECT_EQ(RunProgram(std::string(100'001, '<') + "+").ending, Ending::kTapeLimit);
}

TEST_P(LimitsTest, ASkippedLoopMayPointOffTheTape) {
  for (const int distance : {1000, 50'000}) {
    const std::string loop = "[-" + std::string(distance, '>') + "+" + std::string(distance, '<');
    EXPECT_EQ(RunProgram(std::string(100'000, '>') + ",," + loop + "]").ending, Ending::kHalted);
  }
}

TEST_P(LimitsTest, EndlessLoopsTimeOutAfterFlushing) {
  EXPECT_EQ(RunProgram(",.[]", {}, {.timeout_seconds = 0.02}).ending, Ending::kTimeout);
  EXPECT_EQ(RunProgram("+[--]", {}, {.timeout_seconds = 0.02}).ending, Ending::kTimeout);
  EXPECT_EQ(streams_.output(), "a");
}

TEST_P(LimitsTest, ThreadsThatShareAProgramEachMeetTheirOwnLimit) {
  const Options options{.dialect = {}, .passes = PassSet::Level(GetParam()->default_level)};
  const Prepared shared = Compile(*GetParam(), {"test.b", ",[[>+]]+[]"}, options);
  const auto expect = [&](std::string_view input, const Limits& limits, Ending ending) {
    MemoryStreams streams(input);
    EXPECT_EQ(Execute(**shared, streams, limits, /*tape_cells=*/100'000).ending, ending);
  };
  std::atomic<bool> cancelled = false;
  const std::jthread patient(expect, "", Limits{.cancelled = &cancelled}, Ending::kCancelled);
  {
    const std::array threads = {
        std::jthread(expect, "", Limits{.timeout_seconds = 0.02}, Ending::kTimeout),
        std::jthread(expect, "", Limits{.timeout_seconds = 0.04}, Ending::kTimeout),
        std::jthread(expect, "a", Limits{}, Ending::kTapeLimit)};
  }
  cancelled = true;
}

TEST_P(LimitsTest, EndlessReadingSuggestsTheOtherEofRules) {
  const Outcome outcome = RunProgram(",[.,]", {.eof = EofRule::kUnchanged});
  EXPECT_EQ(outcome.ending, Ending::kReadLimit);
  EXPECT_THAT(outcome.message, HasSubstr("--eof=zero or --eof=minus-one"));
  EXPECT_EQ(streams_.output(), std::string(100'001, 'a'));
}

INSTANTIATE_TEST_SUITE_P(Every, LimitsTest, testing::ValuesIn(Backends().begin(), Backends().end()),
                         [](const auto& test) { return std::string(test.param->name); });

}  // namespace
}  // namespace bfbench
