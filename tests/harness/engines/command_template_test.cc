#include "harness/engines/command_template.h"

#include <gmock/gmock.h>

namespace bfbench {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> Words(std::string_view text, const Placeholders& values = {}) {
  return CommandTemplate::Parse(text).value().Fill(values);
}

std::string Error(std::string_view text) {
  return std::string(CommandTemplate::Parse(text).status().message());
}

TEST(CommandTemplateTest, SplitsAsAShellDoesButExpandsNothing) {
  EXPECT_THAT(Words(R"( a	'b c'd "e \" \n" f\ g '' $HOME * '|')"),
              ElementsAre("a", "b cd", R"(e " \n)", "f g", "", "$HOME", "*", "|"));
}

TEST(CommandTemplateTest, AValueStaysInItsWordAndIsNotFilledAgain) {
  EXPECT_THAT(Words("bf -b{bits} {file}", {{"{file}", "a b; '{bits}"}, {"{bits}", "8"}}),
              ElementsAre("bf", "-b8", "a b; '{bits}"));
}

TEST(CommandTemplateTest, RefusesWhatNeedsAShell) {
  EXPECT_THAT(Error("bf < {file}"), HasSubstr("no shell"));
  EXPECT_THAT(Error("bf '{file}"), HasSubstr("never closed"));
  EXPECT_THAT(Error("  "), HasSubstr("empty"));
}

}  // namespace
}  // namespace bfbench
