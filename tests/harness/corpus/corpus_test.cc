#include "harness/corpus/corpus.h"

#include <gmock/gmock.h>

#include "harness/system/scratch_folder.h"

namespace bfbench {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;

TEST(CorpusTest, ASavedCaseLoadsAgain) {
  const ScratchFolder folder = ScratchFolder::Create().value();
  Case saved = MakeCase("a.b c", Bytes(",."), {.cell_bits = 32, .eof = EofRule::kMinusOne});
  saved.input = Bytes(std::string("\0\r\n", 3));
  saved.expected_output = Bytes("\xff");
  saved.settings.outcome = Expected::kTapeLimit;

  const Case loaded = LoadCase(SaveCase(saved, folder.path() / "new").value()).value();
  EXPECT_EQ(loaded.name, saved.name);
  EXPECT_EQ(loaded.text.view(), ",.");
  EXPECT_EQ(loaded.input_bytes(), saved.input_bytes());
  EXPECT_EQ(loaded.expected_output.value().view(), "\xff");
  EXPECT_EQ(FormatSettings(loaded.settings),
            "cell_bits = 32\neof = \"minus-one\"\noutcome = \"tape-limit\"\n");
}

TEST(CorpusTest, NamesAreUniqueAndFilesLoadOnce) {
  const ScratchFolder folder = ScratchFolder::Create().value();
  const std::string first = SaveCase(MakeCase("same", {}), folder.path() / "a").value();
  ASSERT_TRUE(SaveCase(MakeCase("same", {}), folder.path() / "b").ok());
  ASSERT_TRUE(SaveCase(MakeCase("unique", {}), folder.path() / "b").ok());
  ASSERT_TRUE(SaveCase(MakeCase("._unique", {}), folder.path() / "b").ok());
  EXPECT_THAT(LoadCorpus(std::vector<std::string>{first, folder.path()}).value(),
              ElementsAre(Field(&Case::name, "a/same"), Field(&Case::name, "b/same"),
                          Field(&Case::name, "unique")));
}

TEST(CorpusTest, TheFingerprintIsFixedAndIgnoresComments) {
  const Overrides bang = {.cell_bits = {}, .eof = {}, .bang_input = true};
  EXPECT_EQ(Fingerprint(MakeCase("", Bytes(",.!a"), bang)), "haf5a5e96afd69ec1");
  EXPECT_EQ(Fingerprint(MakeCase("", Bytes("#!/bin/bf -x\n,\r\n. !a"), bang)), "haf5a5e96afd69ec1");
  EXPECT_NE(Fingerprint(MakeCase("", Bytes(",.!b"), bang)), "haf5a5e96afd69ec1");
}

}  // namespace
}  // namespace bfbench
