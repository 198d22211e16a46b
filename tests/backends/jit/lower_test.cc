#include "backends/jit/lower/lower.h"

#include <gtest/gtest.h>

#include "backends/jit/lir/verifier.h"
#include "frontend/passes/pipeline.h"
#include "tests/backends/finished.h"
#include "tests/backends/jit/graphs.h"

namespace bfbench::lir {
namespace {

jit::Lowered Lowered(std::string_view text, const Options& options,
                     const jit::FuelExits& fuel_exits = {}) {
  const PassContext context = {options.passes};
  const Program program = Translate({"a.b", text}, options.dialect, context).value();
  jit::Lowered lowered = jit::Lower(program, jit::Shapes(program, context, options), fuel_exits);
  EXPECT_EQ(Verify(lowered.function), absl::OkStatus()) << text;
  return lowered;
}

Options AtLevel(int level, Vectors vectors = Vectors::kNone) {
  return {.dialect = {}, .passes = PassSet::Level(level), .vectors = vectors};
}

TEST(LowerTest, DoesWhatTheInterpreterDoes) {
  const std::string input = std::string("\7\3\5\1\2\4") + '\0';
  for (const char* text :
       {"", ",.>,.<<+", ",[.,]", ",>,<[->[->+>+<<]>[-<+>]<<]>>>.", ">,[>,]<[<]>[.>]", ",[>,<[-]]>.",
        "->>,[>,]+[-<+]", ">>,[>>,]<<[-<<]>>[.>>]", ",>,<[->-[>+>>]>[+[-<+>]>+>>]<<<<<]>>.>."}) {
    for (const CellWidth width : kWidths) {
      for (int level = 0; level <= kMaxOptLevel; ++level) {
        Options options = AtLevel(level, Vectors::kAvx2);
        options.dialect.cell_bits = width.bits();
        const Finish finish = Simulate(Lowered(text, options).function, {.input = input});
        options.vectors = Vectors::kNone;
        const Finished expected(kFoldedBackend, text, options, input);
        SCOPED_TRACE(testing::Message() << text << " at level " << level);
        EXPECT_EQ(finish.output, expected.output);
        EXPECT_EQ(finish.address, expected.pointer);
        EXPECT_EQ(finish.exit, jit::kRanToEnd);
        Cells cells;
        for (int64_t cell = -30; cell < 30; ++cell) {
          if (const uint64_t value = expected.tape.CellAt(cell)) cells[cell] = value;
        }
        EXPECT_EQ(finish.cells, cells);
      }
    }
  }
}

TEST(LowerTest, ATripOfALoopTakesOneBranchAndAnIfMakesNoLoop) {
  const Function loop = OnlyLoops(Lowered(",[.,]", AtLevel(3)).function);
  EXPECT_EQ(Count(loop, Opcode::kSwitch), 1);
  EXPECT_EQ(Count(loop, Opcode::kJump), 0);
  EXPECT_EQ(Count(OnlyLoops(Lowered(",[.[-]]", AtLevel(3)).function), Opcode::kSwitch), 0);
}

TEST(LowerTest, OffersOnlyInnermostLoopsForCopying) {
  const auto [function, loops] = Lowered(",[>,[-->+<]<-]", AtLevel(1));
  ASSERT_EQ(loops.size(), 1);
  for (BlockId id = loops[0].header; id < loops[0].end; ++id) {
    EXPECT_EQ(std::ranges::count(function.blocks[id].code, Opcode::kRead, &Instruction::opcode), 0);
  }
  EXPECT_EQ(function.blocks[loops[0].end - 1].edges.back().target, loops[0].header);
}

TEST(LowerTest, ScansAndSweepsUseOnlyVectorsThatSuitThem) {
  const auto vector_scans = [](const std::string& text, Vectors vectors) {
    return Count(Lowered(text, AtLevel(2, vectors)).function, Opcode::kVectorScan);
  };
  const auto sweeps = [](const std::string& text, Vectors vectors) {
    return Lowered(text, AtLevel(2, vectors)).function.sweeps.size();
  };
  for (const Vectors vectors : {Vectors::kAvx2, Vectors::kAvx512, Vectors::kNeon}) {
    EXPECT_EQ(vector_scans(",[>]", vectors), 1);
    EXPECT_EQ(vector_scans(",[" + Moves(40) + "]", vectors), 0);
    EXPECT_EQ(sweeps(",[->>]", vectors), 1);
    EXPECT_EQ(sweeps(",[->>>]", vectors), 0);
    EXPECT_EQ(sweeps(",[-<+>>>]", vectors), 0);
  }
  EXPECT_EQ(vector_scans(",[>]", Vectors::kNone), 0);
  EXPECT_EQ(sweeps(",[->>]", Vectors::kSse2), 0);
}

TEST(LowerTest, ALoopWithAFuelExitLeavesBetweenTrips) {
  const std::string text = "+[>+" + std::string(40, '.') + "<]";
  EXPECT_EQ(Count(Lowered(text, AtLevel(1)).function, Opcode::kSpend), 0);
  // So short a trip would be slowed by it.
  EXPECT_EQ(Count(Lowered("+[>+.<]", AtLevel(1), {{1, 42}}).function, Opcode::kSpend), 0);
  const Function function = Lowered(text, AtLevel(1), {{1, 42}}).function;
  ASSERT_GT(Count(function, Opcode::kSpend), 0);
  const Finish finish = Simulate(function, {.fuel = 500});
  EXPECT_EQ(finish.exit, 42);
  EXPECT_EQ(finish.address, 0);
  EXPECT_LT(finish.fuel, 0);
  EXPECT_GT(finish.output.size(), 400);
  EXPECT_EQ(finish.cells, (Cells{{0, 1}, {1, finish.output.size() / 40}}));
}

}  // namespace
}  // namespace bfbench::lir
