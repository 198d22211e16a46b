#include "harness/system/output_file.h"

#include <gmock/gmock.h>

#include "harness/system/scratch_folder.h"

namespace bfbench {
namespace {

namespace fs = std::filesystem;

class OutputFileTest : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(WriteFile(path_, "old").ok()); }

  std::string Contents() const { return std::string(ReadFile(path_, 99)->view()); }

  const ScratchFolder folder_ = ScratchFolder::Create().value();
  const std::string path_ = folder_.path() / "file";
};

TEST_F(OutputFileTest, ADraftThatIsNotFinishedLeavesNoTrace) {
  ASSERT_TRUE(OutputFile::Plan(path_, OutputFile::Replace::kAnything)->Append("new").ok());
  EXPECT_EQ(Contents(), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
}

TEST_F(OutputFileTest, KeepsALinkAndThePermissions) {
  const fs::path link = folder_.path() / "link";
  fs::create_symlink("file", link);
  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path_, kPrivate);
  ASSERT_TRUE(OutputFile::Plan(link, OutputFile::Replace::kAnything)->Write("new").ok());
  EXPECT_EQ(Contents(), "new");
  EXPECT_EQ(fs::status(path_).permissions(), kPrivate);
}

TEST_F(OutputFileTest, SparesAFileThatCameAfterThePlan) {
  fs::remove(path_);
  OutputFile file = OutputFile::Plan(path_, OutputFile::Replace::kNothing).value();
  ASSERT_TRUE(WriteFile(path_, "another's").ok());
  EXPECT_TRUE(absl::IsAlreadyExists(file.Write("new")));
  EXPECT_EQ(Contents(), "another's");
}

}  // namespace
}  // namespace bfbench
