#include "harness/gate/gate.h"

#include <gmock/gmock.h>

#include "harness/gate/reference.h"
#include "tests/harness/broken_backends.h"

namespace bfbench {
namespace {

using ::testing::HasSubstr;

// Puts `broken` before a sound backend, which must pass all the same, and returns its failure.
Judgement FailureOf(std::unique_ptr<Runner> broken, double timeout_seconds = 60) {
  const std::vector<Case> programs = {CaseOf("copy", ",.,.", "abc", "ab"),
                                      CaseOf("longer", ",.,.,.", "abc", "abc")};
  Runners runners;
  runners.push_back(std::move(broken));
  runners.push_back(RunnerWith<NoFault>("sound"));
  const std::vector<GateRecord> records =
      RunGate(programs, runners, {timeout_seconds}, GiveUp::kAtFirstFailure).value();
  EXPECT_EQ(records[0].skips.at(0).judgement.status, SampleStatus::kNotRun);
  EXPECT_EQ(records[1].passes.size(), 2);
  return records[0].failures.at(0).judgement;
}

MATCHER_P2(Is, status, words, "") {
  *result_listener << Name(arg.status) << ": " << arg.detail;
  return arg.status == status && arg.detail.find(words) != std::string::npos;
}

TEST(GateTest, ShowsTheFirstWrongByte) {
  EXPECT_THAT(FailureOf(RunnerWith<WriteOnceMore>("broken")),
              Is(SampleStatus::kWrong, R"(at byte 2: expected "ab", got "ab!")"));
}

TEST(GateTest, CutsEndlessOutputShort) {
  EXPECT_THAT(FailureOf(RunnerWith<WriteForEver>("broken")),
              Is(SampleStatus::kWrong, "bytes of output; output differs at byte 2"));
}

TEST(GateTest, ComparesTheFinalState) {
  EXPECT_THAT(FailureOf(RunnerWith<MoveOnceMore>("broken")),
              Is(SampleStatus::kWrong, "halted on cell 1"));
  EXPECT_THAT(FailureOf(RunnerWith<ReadOnceMore>("broken")),
              Is(SampleStatus::kWrong, "read 3 bytes"));
  EXPECT_THAT(FailureOf(RunnerWith<ScribbleFarAway>("broken")),
              Is(SampleStatus::kWrong, "final tape differs"));
}

TEST(GateTest, SurvivesACrash) {
  EXPECT_THAT(FailureOf(RunnerWith<Crash>("broken")), Is(SampleStatus::kCrash, "SIGILL"));
  EXPECT_THAT(FailureOf(RunnerWith<ExitQuietly>("broken")), Is(SampleStatus::kCrash, "status 0"));
}

TEST(GateTest, SurvivesAHang) {
  EXPECT_THAT(FailureOf(RunnerWith<Hang>("broken"), 2), Is(SampleStatus::kTimeout, "after 2 s"));
}

TEST(JudgeTest, AnErrorThatWasExpectedHasToHappen) {
  Case program = CaseOf("runaway", "+.[>+]", "", "\1\2");
  program.settings.outcome = Expected::kTapeLimit;
  EXPECT_TRUE(Judge(program, {Attempt::End::kTapeLimit, "", "\1"}).ok());
  EXPECT_THAT(Judge(program, {Attempt::End::kTapeLimit, "", "\2"}),
              Is(SampleStatus::kWrong, "byte 0"));
  EXPECT_THAT(Judge(program, {}), Is(SampleStatus::kWrong, "expected the tape limit"));
  program.settings.outcome = Expected::kSyntaxError;
  EXPECT_THAT(Judge(program, {}), Is(SampleStatus::kWrong, "expected a syntax error"));
}

TEST(JudgeTest, OutputThatNothingConfirmsIsNotOk) {
  EXPECT_THAT(Judge(MakeCase("unknown", Bytes("+.")), {}), Is(SampleStatus::kUnchecked, ".out"));
}

TEST(MismatchTest, NamesCommonCauses) {
  EXPECT_THAT(DescribeMismatch("a\r\nb\r\n", "a\nb\n"), HasSubstr("only the line endings differ"));
  EXPECT_THAT(DescribeMismatch("a\n", "a"), HasSubstr("only a final newline differs"));
  EXPECT_THAT(DescribeMismatch("a", "a\n"), HasSubstr("only a final newline differs"));
  EXPECT_THAT(DescribeMismatch("a\r\nb\r\n", "a\nb"),
              HasSubstr("line endings and a final newline"));
  EXPECT_THAT(DescribeMismatch("\xEF\xBB\xBFx", "x"), HasSubstr("byte order mark"));
  EXPECT_EQ(DescribeMismatch("a\n", "\033\n"),
            R"(output differs at byte 0: expected "a\n", got "\x1b\n")");
}

TEST(ReferenceTest, SuppliesOutputOnlyForAProgramThatHalts) {
  Case halts = MakeCase("halts", Bytes("+.+."));
  ASSERT_TRUE(SupplyExpectedOutput(halts, {}).ok());
  EXPECT_EQ(halts.expected_output.value().view(), "\1\2");

  Case runs_away = MakeCase("runs away", Bytes("+.[>+]"));
  ASSERT_TRUE(SupplyExpectedOutput(runs_away, {}).ok());
  EXPECT_FALSE(runs_away.expected_output);
}

}  // namespace
}  // namespace bfbench
