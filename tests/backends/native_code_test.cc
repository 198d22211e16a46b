#include <gmock/gmock.h>

#include <fstream>

#include "tests/backends/finished.h"

namespace bfbench {
namespace {

class NativeCodeTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!kJitBackend.availability().ok()) GTEST_SKIP();
  }
};

// The permissions of each executable mapping that no file backs.
std::vector<std::string> AnonymousCode() {
  std::vector<std::string> found;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    const std::string permissions = line.substr(line.find(' ') + 1, 3);
    if (permissions[2] == 'x' && line.find_first_of("/[") == line.npos)
      found.push_back(permissions);
  }
  return found;
}

TEST_F(NativeCodeTest, IsNotWritableAndGoesWithItsOwner) {
  Prepared executable = Compile(kJitBackend, {"a.b", ",[.,]"}, {});
  EXPECT_THAT(AnonymousCode(), testing::ElementsAre("r-x"));
  executable->reset();
  EXPECT_THAT(AnonymousCode(), testing::IsEmpty());
}

TEST_F(NativeCodeTest, TieredCompilesOnlyWhatIsHot) {
  for (const auto& [length, compiled] : {std::pair(10, false), std::pair(100'000, true)}) {
    const Prepared executable = Compile(kTieredBackend, {"a.b", ",[.,]"}, {});
    const std::string input(length, 'x');
    MemoryStreams streams(input);
    EXPECT_EQ(Execute(**executable, streams).ending, Ending::kHalted);
    EXPECT_EQ(streams.output(), input);
    EXPECT_EQ(!AnonymousCode().empty(), compiled);
  }
}

TEST_F(NativeCodeTest, TieredComesBackForWhatItLeftOut) {
  // Prints each byte but 1, less one. It is compiled long before the first such byte.
  const std::string late = std::string(100'000, '\1') + "b\1c" + std::string(100'000, 'd');
  EXPECT_EQ(Finished(kTieredBackend, ",[-[.[-]],]", {}, late).output,
            "ab" + std::string(100'000, 'c'));
}

}  // namespace
}  // namespace bfbench
