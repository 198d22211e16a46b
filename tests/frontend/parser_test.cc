#include "frontend/parser.h"

#include <gmock/gmock.h>

#include "frontend/printer.h"

namespace bfbench {
namespace {

using testing::HasSubstr;

std::string Parsed(std::string_view text, Runs runs = Runs::kFolded) {
  const absl::StatusOr<Program> program = Parse({"a.b", text}, {}, runs);
  return program.ok() ? Print(*program, LineIndex(text)) : std::string(program.status().message());
}

TEST(Parser, KeepsOneOpPerCommandWithItsPosition) {
  EXPECT_EQ(Parsed("++ x\n[>.]", Runs::kOneOpPerCommand),
            "1:1       [0] += 1\n"
            "1:2       [0] += 1\n"
            "2:1       while [0]\n"
            "2:2         move 1\n"
            "2:3         write [0]\n"
            "2:4       end\n");
}

TEST(Parser, FoldsRunsAcrossCommentsAndDropsThoseThatCancel) {
  EXPECT_EQ(Parsed("++ +><-\n<<<<<<<<<<<>"), "1:1       [0] += 2\n2:1       move -10\n");
}

TEST(Parser, SkipsAShebangLineOnly) {
  EXPECT_EQ(Parsed("#!/bin/bf-1.0\n,"), "2:1       read [0]\n");
  EXPECT_EQ(Parsed("\xEF\xBB\xBF#! /bin/bf-1.0\r\n,"), "2:1       read [0]\n");
  EXPECT_EQ(Parsed("#!,"), "1:3       read [0]\n");
}

TEST(Parser, PointsAtAnUnmatchedBracket) {
  EXPECT_EQ(Parsed("+\r\n\t[>[-]\r\n"),
            "a.b:2:2: unmatched '[': it is never closed\n   [>[-]\n   ^");
  EXPECT_THAT(Parsed("+.]>["), HasSubstr("a.b:1:3: unmatched ']'"));
}

TEST(Parser, RefusesNestingPastTheLimit) {
  EXPECT_THAT(Parsed(std::string(kMaxNesting + 1, '[')), HasSubstr("depth limit of 1000000"));
}

}  // namespace
}  // namespace bfbench
