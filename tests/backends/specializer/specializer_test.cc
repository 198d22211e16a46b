// The specialiser as `tiered` drives it. Each program is held to an interpreter, and to having
// used the technique that it is there for.
#include <gtest/gtest.h>

#include "tests/backends/finished.h"

namespace bfbench {
namespace {

using Stop = Specialization::Ending;

std::string Times(int count, const std::string& text) {
  std::string repeated;
  while (count-- > 0) repeated += text;
  return repeated;
}

// Cells 2 to 21 are a bridge of markers, which leads from cell 0 to cell 23 and back.
const std::string kBridge = ">>" + Times(20, "+>") + Moves(-22);
std::string Across(const std::string& code) { return ">>[>]>" + code + "<<[<]<"; }

// A tight loop never leaves its native code to be specialised. These scans, over markers to the
// left of the origin, do nothing but make a trip long enough.
const std::string kBallastMarkers = Moves(-30) + Times(20, "+>") + Moves(10);
const std::string kBallast = Moves(-11) + Times(12, "[<]>[>]<") + Moves(11);
const std::string kEachByte = ",[" + kBallast;

// Carries each byte across, a unit at a time, and prints the sum so far.
const std::string kCarry = kBridge + kEachByte + "[-" + Across("+") + "]" + Across(".") + ",]";

// Counts how far down a chain of tests each byte gets.
const std::string kChain = kEachByte + Times(5, "-[") + "[-]" + Times(5, ">+<]") + ">.<,]";

const std::string kInput = Times(300, "\1\5\2\7\3\3\4\6\2");

class SpecializerTest : public testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (!kTieredBackend.availability().ok()) GTEST_SKIP();
  }

  void ExpectAsInterpreted(const std::string& text, const std::string& input) {
    rewrites_ = {};
    journal_.specializations.clear();
    const Finished run(kTieredBackend, kBallastMarkers + text, options_, input);
    const Finished plain(kFoldedBackend, kBallastMarkers + text,
                         {.dialect = options_.dialect, .passes = {}}, input);
    EXPECT_EQ(run.output, plain.output);
    EXPECT_EQ(run.pointer, plain.pointer);
    for (int64_t cell = -100; cell < std::max<int64_t>(plain.pointer, 0) + 100; ++cell) {
      ASSERT_EQ(run.tape.CellAt(cell), plain.tape.CellAt(cell)) << cell;
    }
  }

  void ExpectSpecialized(const std::string& text, const std::string& input) {
    ExpectAsInterpreted(text, input);
    EXPECT_TRUE(HasEnded(Stop::kLasted));
    EXPECT_GT(Fired(Rewrite::kGraphCompiled), 0);
  }

  Outcome RunToLimit(const std::string& text, const Limits& limits) {
    MemoryStreams streams(kInput);
    return Execute(*Compile(kTieredBackend, {"a.b", kBallastMarkers + text}, options_).value(),
                   streams, limits,
                   /*tape_cells=*/500);
  }

  uint64_t Fired(Rewrite rewrite) const { return rewrites_[static_cast<int>(rewrite)]; }
  const Specialization& Last() const {
    return journal_.specializations.at(journal_.specializations.size() - 1);
  }
  bool HasEnded(Stop ending) const {
    return std::ranges::count(journal_.specializations, ending, &Specialization::ending) > 0;
  }

  RewriteCounts rewrites_ = {};
  Journal journal_;
  Options options_ = {.dialect = {.cell_bits = GetParam()},
                      .warm_up = 0.0001,
                      .rewrites = &rewrites_,
                      .journal = &journal_};
};

TEST_P(SpecializerTest, ScansToMarkersLeaveNoCode) {
  ExpectSpecialized(kBridge + kEachByte + Times(4, Across("+")) + Across(".") + ",]", kInput);
  EXPECT_GT(Last().shrinkage, 10);
}

TEST_P(SpecializerTest, ACarryAcrossScansIsAccelerated) {
  ExpectSpecialized(kCarry, kInput);
  EXPECT_GT(Fired(Rewrite::kLoopAccelerated), 0);
}

// A trip adds the second cell to the third, copies the first to the second, and counts the first
// up. So on the first trip, from zeros, only the first cell changes.
TEST_P(SpecializerTest, ALoopWhoseLaterTripsChangeMoreIsNotTakenForItsFirst) {
  const std::string trip = ">[->+<]<[->+>>+<<<]>>>[-<<<+>>>]<<<+";
  ExpectSpecialized(kBridge + kEachByte + "[-" + Across(trip) + "]" + Across("[-]>[-]>.<<") + ",]",
                    kInput);
}

TEST_P(SpecializerTest, AChainOfTestsBecomesASwitch) {
  ExpectSpecialized(kChain, kInput + "\xff");
  EXPECT_GT(Fired(Rewrite::kChainSwitched), 0);
}

// Records are a count, a trail and a value. Each byte walks that many, and prints the value there.
TEST_P(SpecializerTest, ACountedWalkBecomesASwitch) {
  std::string table;
  for (int record = 0; record < 8; ++record) table += ">>" + Times(3 * record + 1, "+") + ">";
  ExpectAsInterpreted(table + Moves(-24) + kEachByte + "[-[->>>+<<<]>+>>]>>+.<<<<[-<<<]>>,]",
                      kInput);
  EXPECT_GT(Fired(Rewrite::kGraphCompiled), 0);
  EXPECT_GT(Fired(Rewrite::kChainSwitched), 0);
}

// The chain tests a byte, and prints a copy of it that is late to become another number.
TEST_P(SpecializerTest, ACopyOfASwitchedCellIsKnownOnlyWhileItIsOne) {
  const std::string text = kEachByte + ">,[[-]>>+<<]<[->>+>+<<<]>>" + Times(5, "[-") + "[-]" +
                           Times(5, "<<<+>>>]") + ">.[-]<<<<.>,]";
  const std::string alike = Times(200, std::string("\1\0\3\0\2\0", 6));
  ExpectSpecialized(text, alike + "\3\1\2\1" + alike);
  EXPECT_GT(Fired(Rewrite::kChainSwitched), 0);
}

TEST_P(SpecializerTest, CellsThatTradePlacesAreReadBeforeEitherIsStored) {
  ExpectSpecialized(
      kBridge + Across(">+<") + kEachByte + Across("[->>+<<]>[-<+>]>[-<+>]<<+.>.<") + ",]", kInput);
}

// In the next two, the second byte of each pair says whether the rare thing happens.
const std::string kCalm = Times(400, std::string("a\0", 2));

TEST_P(SpecializerTest, AMarkerMayMoveLate) {
  const std::string text = kBridge + kEachByte + ">>[>]>>>+.<<<<[<]<,[[-]>>[>]+[<]<],]";
  ExpectSpecialized(text, kCalm);
  const size_t versions = Last().versions;
  ExpectSpecialized(text, kCalm + "a\1" + kCalm);
  EXPECT_GT(Last().versions, versions);
}

TEST_P(SpecializerTest, ARestingCellMayBeStoredToAfterCompilation) {
  const std::string text =
      kBridge + Across(">+++<") + kEachByte + Across(">.<") + ",[[-]" + Across(">+<") + "],]";
  ExpectSpecialized(text, kCalm);
  const uint64_t variables = Fired(Rewrite::kVariableFound);
  ExpectSpecialized(text, kCalm + "a\1" + kCalm + "a\1" + kCalm);
  EXPECT_GT(Fired(Rewrite::kVariableFound), variables);
}

// The loop's test is a jump while the flag is known. A branch on input follows its clearing.
TEST_P(SpecializerTest, ARunningFlagNeverBecomesAVariable) {
  ExpectSpecialized("+[" + kBallast + ">>+<,[.[-]>-<]>[-<<->>]<,[.[-]]<]", kInput);
}

TEST_P(SpecializerTest, GivingUpLeavesTheExactTape) {
  ExpectAsInterpreted("+[" + Times(20, ">,[.[-]]>+") + ">,]", kInput);
  EXPECT_TRUE(HasEnded(Stop::kKeptGrowing));
}

TEST_P(SpecializerTest, TheTapeLimitHolds) {
  EXPECT_EQ(RunToLimit(kCarry + Moves(600) + "+.", {}).ending, Ending::kTapeLimit);
  EXPECT_TRUE(HasEnded(Stop::kLeftTape));
  EXPECT_EQ(RunToLimit(kCarry + Moves(501) + "+", {}).ending, Ending::kTapeLimit);
  EXPECT_EQ(RunToLimit(kCarry + Moves(500) + "+", {}).ending, Ending::kHalted);
}

TEST_P(SpecializerTest, TheTimeoutEndsSpecializedCode) {
  // A busy machine may take longer to get there.
  for (double seconds = 0.02; Fired(Rewrite::kGraphCompiled) == 0; seconds *= 2) {
    ASSERT_LT(seconds, 30);
    const Outcome outcome =
        RunToLimit(kBridge + "+[" + kBallast + Across("+") + "]", {.timeout_seconds = seconds});
    EXPECT_EQ(outcome.ending, Ending::kTimeout);
  }
}

TEST_P(SpecializerTest, TheSameInputGetsTheSameCode) {
  const auto decisions = [&] {
    ExpectSpecialized(kCarry + kChain, kInput + '\0' + kInput);
    std::vector<std::tuple<uint32_t, Stop, size_t, size_t, double>> entries;
    for (const auto& [source, ending, versions, traces, shrinkage] : journal_.specializations) {
      entries.emplace_back(source, ending, versions, traces, shrinkage);
    }
    return std::pair(entries, rewrites_);
  };
  EXPECT_EQ(decisions(), decisions());
}

TEST_P(SpecializerTest, EachTechniqueCanBeSwitchedOff) {
  const PassSet all = options_.passes;
  options_.passes = all.Without(Pass::kAccelerate);
  ExpectSpecialized(kCarry, kInput);
  EXPECT_EQ(Fired(Rewrite::kLoopAccelerated), 0);

  options_.passes = all.Without(Pass::kSwitches);
  ExpectSpecialized(kChain, kInput);
  EXPECT_EQ(Fired(Rewrite::kChainSwitched), 0);

  options_.passes = all.Without(Pass::kSpecialize);
  ExpectAsInterpreted(kCarry, kInput);
  EXPECT_TRUE(journal_.specializations.empty());
}

// The inner loop is all but never entered at first, and then always.
TEST_P(SpecializerTest, ALongRunInGeneralCodeGetsANewProfile) {
  options_.passes = options_.passes.Without(Pass::kSpecialize);
  options_.warm_up = 0.01;
  const std::string text = kEachByte + "-[>+.<-],]";
  ExpectAsInterpreted(text, "\1\1");
  EXPECT_EQ(Fired(Rewrite::kProfileRenewed), 0);
  ExpectAsInterpreted(text, "\2" + Times(10'000, "\1") + Times(10'000, "\11"));
  EXPECT_GT(Fired(Rewrite::kProfileRenewed), 0);
}

INSTANTIATE_TEST_SUITE_P(Bits, SpecializerTest, testing::Values(8, 16, 32, 64),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace bfbench
