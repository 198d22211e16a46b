#include "harness/fuzz/reference.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/corpus/corpus.h"
#include "harness/fuzz/archive.h"
#include "harness/fuzz/specimen.h"

namespace bfbench::fuzz {
namespace {

using testing::ElementsAre;

TEST(ReferenceTest, ReportsAllThatCountsAsAgreement) {
  const Behaviour seen = Interpret({",<<,.>>>-,", "ab", {16, EofRule::kUnchanged}});
  EXPECT_EQ(seen.fate, Fate::kHalts);
  EXPECT_EQ(seen.output, "b");
  EXPECT_EQ(seen.bytes_read, 2);
  EXPECT_EQ(seen.reads_past_end, 1);
  EXPECT_EQ(seen.pointer, 1);
  EXPECT_EQ(seen.leftmost, -2);
  EXPECT_THAT(seen.cells, ElementsAre('b', 0, 'a', 0xffff));
}

TEST(ReferenceTest, CountsDownAWideCellInFewSteps) {
  const Behaviour seen = Interpret({"-[->++<]", "", {64}}, 10);
  EXPECT_EQ(seen.fate, Fate::kHalts);
  EXPECT_THAT(seen.cells, ElementsAre(0, ~uint64_t{1}));
  EXPECT_GT(seen.commands, 1e19);
}

TEST(ReferenceTest, ProvesThatProgramsNeverHalt) {
  for (const char* source : {"+[]", "+[--]", "++[>+<----]", "+[[-]+]", "+[>[-]+.<]"}) {
    EXPECT_EQ(Interpret({source, "", {64}}).fate, Fate::kNeverHalts) << source;
  }
}

TEST(ReferenceTest, PresumesNothingAboutLongRuns) {
  for (const char* source : {"+[---]", "++[----------]", "+[>+]", "-[[->+<]>-[-<+>]<]", "[", "]"}) {
    EXPECT_EQ(Interpret({source, "", {64}}).fate, Fate::kUnknown) << source;
  }
}

TEST(ReferenceTest, PassesTheConformanceCorpus) {
  const std::array<std::string, 1> paths = {BFBENCH_SOURCE_DIR "/programs/conformance"};
  const std::vector<Case> programs = LoadCorpus(paths).value();
  size_t halted = 0;
  for (const Case& program : programs) {
    if (program.settings.outcome != Expected::kOk) continue;
    const Behaviour seen = Interpret(ToSpecimen(program));
    EXPECT_NE(seen.fate, Fate::kNeverHalts) << program.name;
    if (seen.fate != Fate::kHalts || !program.expected_output) continue;
    EXPECT_EQ(seen.output, program.expected_output->view()) << program.name;
    ++halted;
  }
  EXPECT_GT(halted, programs.size() * 3 / 4);
}

}  // namespace
}  // namespace bfbench::fuzz
