#include "frontend/analysis/known_cells.h"

#include <gtest/gtest.h>

#include <string>

#include "frontend/passes/pipeline.h"

namespace bfbench {
namespace {

constexpr KnownValue kUnknown = std::nullopt;

// What is known of the cell that the last `.` writes, on the last of that many walks.
KnownValue Written(const std::string& text, int walks = 1) {
  const Program program =
      Translate({"test.b", text}, {}, {.passes = PassSet::Level(2).With(Pass::kIfs)}).value();
  const LoopTree loops(program);
  KnownCells known(program, loops);
  KnownValue written;
  for (int walk = 0; walk < walks; ++walk, known.Restart()) {
    for (int32_t index = 0; index < std::ssize(program.ops); known.Step(index++)) {
      const Op& op = program.ops[index];
      if (op.kind == OpKind::kWrite) written = known.At(op.offset);
    }
  }
  return written;
}

TEST(KnownCells, FoldsArithmeticAtTheCellWidth) {
  EXPECT_EQ(Written("+++[->++<]>."), 6);
  EXPECT_EQ(Written("-[->++<]>."), 254);
  EXPECT_EQ(Written(",[->++<]>."), kUnknown);
  EXPECT_EQ(Written(",[->++<]."), 0);
}

TEST(KnownCells, ALoopKeepsOnlyTheCellsThatItSpares) {
  EXPECT_EQ(Written(">+++<,[,]>."), 3);
  EXPECT_EQ(Written(">+++<,[>+<,]>."), kUnknown);
  EXPECT_EQ(Written(">+++<,[>.+<,]"), kUnknown);
  EXPECT_EQ(Written(">+++<,[>+<,]."), 0);
}

TEST(KnownCells, AnIfKeepsWhatBothWaysAgreeOn) {
  EXPECT_EQ(Written(">++<,[>[-]++<[-]]>."), 2);
  EXPECT_EQ(Written(">++<,[>[-]+<[-]]>."), kUnknown);
  EXPECT_EQ(Written(">++<+[>[-]+<[-]]>."), 1);
}

TEST(KnownCells, AScanOrAMovingLoopLeavesOnlyTheCellThatStoppedIt) {
  EXPECT_EQ(Written(">+<,[>>]."), 0);
  EXPECT_EQ(Written(">+<,[>>]>."), kUnknown);
  EXPECT_EQ(Written(">+<,[+>>]>."), kUnknown);
}

TEST(KnownCells, ASecondWalkKnowsWhatEveryTripRestores) {
  EXPECT_EQ(Written(",[>.,[-]<,]", 1), kUnknown);
  EXPECT_EQ(Written(",[>.,[-]<,]", 2), 0);
  EXPECT_EQ(Written(",[>.,[-]+<,]", 2), kUnknown);
}

TEST(ConstantFolding, AChoiceNeedsOnlyTheSideThatItTakes) {
  Program program;
  program.updates = {{.nodes = {{.kind = NodeKind::kCell, .constant = 0},
                                {.kind = NodeKind::kCell, .constant = 1},
                                {.kind = NodeKind::kConstant, .constant = -1},
                                {.kind = NodeKind::kSelect, .a = 0, .b = 1, .c = 2}},
                      .stores = {{2, 3}}}};
  const auto folded = [&](uint64_t test) {
    KnownValue stored = 1;
    Fold(
        program, Op{OpKind::kUpdate, 0},
        [&](int32_t offset) { return offset == 0 ? KnownValue(test) : kUnknown; },
        [&](int32_t /*offset*/, KnownValue value) { stored = value; });
    return stored;
  };
  EXPECT_EQ(folded(0), 255);
  EXPECT_EQ(folded(1), kUnknown);
}

}  // namespace
}  // namespace bfbench
