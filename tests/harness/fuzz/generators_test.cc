#include <gtest/gtest.h>

#include <array>
#include <vector>

#include "harness/fuzz/generate/dispatch.h"
#include "harness/fuzz/generate/memories.h"
#include "harness/fuzz/generate/stage.h"
#include "harness/fuzz/specimen.h"

namespace bfbench::fuzz {
namespace {

constexpr std::array kWidths = {8, 16, 32, 64};

// Ends on cell 0, so that the final pointer shows whether the code lost its way.
Behaviour RunDraft(Draft draft, int cell_bits) {
  draft.Add(0, 0);
  return Interpret({draft.Spell(1), "", {.cell_bits = cell_bits}});
}

TEST(GeneratorsTest, ASwitchRunsOneArmAndLeavesItsCellsZero) {
  constexpr int kArms = 5;
  std::vector<Draft> arms(kArms);
  for (int arm = 0; arm < kArms; ++arm) arms[arm].Add(kSwitchCells, 10 + arm);
  for (int seed = 0; seed < 200; ++seed) {
    Dice dice(seed, 0);
    const int value = seed % (kArms + 2);
    Draft draft;
    draft.Add(0, value);
    draft.Append(Switch(dice, 0, arms));
    const Behaviour seen = RunDraft(draft, dice.Among(kWidths));
    ASSERT_EQ(seen.pointer, 0) << seed;
    EXPECT_EQ(seen.CellAt(kSwitchCells), value < kArms ? 10 + value : 0) << seed;
    for (int cell = 0; cell < kSwitchCells; ++cell) EXPECT_EQ(seen.CellAt(cell), 0) << seed;
  }
}

TEST(GeneratorsTest, EveryMemoryComesHomeAndReturnsWhatWasStored) {
  constexpr Port kPort = {.address = 0, .value = 1, .temporary = 2};
  for (const auto make : {MarkedFrames, WalkedArray, PickedRow}) {
    int loads = 0;
    for (int seed = 0; seed < 40; ++seed) {
      Dice dice(seed, 0);
      const std::unique_ptr<Memory> memory = make(dice, kPort, 3);
      Draft draft = memory->SetUp();
      draft.Add(kPort.address, 1);
      for (int access = 0; access < 12; ++access) {
        draft.Set(kPort.value, 7);
        draft.Append(memory->Access());
        draft.Write(kPort.value);
      }
      const Behaviour seen = RunDraft(draft, dice.Among(kWidths));
      ASSERT_EQ(seen.fate, Fate::kHalts) << seed;
      ASSERT_EQ(seen.pointer, 0) << seed;
      EXPECT_EQ(seen.CellAt(kPort.address), 1) << seed;
      EXPECT_EQ(seen.CellAt(kPort.temporary), 0) << seed;
      loads += static_cast<int>(seen.output.find(7 + 7) != std::string::npos);
    }
    EXPECT_GT(loads, 20);
  }
}

// A program that runs out of steps is thrown away, and with it whatever it was made to test.
TEST(GeneratorsTest, LongProgramsMostlyHaltWithinTheirAllowanceAtEveryWidth) {
  constexpr int kPrograms = 100;
  for (const auto generate : {GeneratePressure, GenerateMachine}) {
    for (const int bits : kWidths) {
      int halted = 0;
      for (int seed = 0; seed < kPrograms; ++seed) {
        Dice dice(seed, bits);
        Stage stage{dice, bits};
        generate(stage);
        const Behaviour seen =
            Interpret({stage.draft.Spell(1), stage.input, {.cell_bits = bits}}, stage.extra_steps);
        halted += static_cast<int>(seen.fate == Fate::kHalts);
      }
      EXPECT_GE(halted, kPrograms * 8 / 10) << bits;
    }
  }
}

}  // namespace
}  // namespace bfbench::fuzz
