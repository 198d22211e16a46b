#include "harness/fuzz/generate/generator.h"

#include <algorithm>

#include "harness/fuzz/generate/mutation.h"
#include "harness/fuzz/generate/stage.h"

namespace bfbench::fuzz {
namespace {

// In percent. These kinds are far longer than the rest, so a larger share would cost throughput.
constexpr int kPressureShare = 5;
constexpr int kMachineShare = 10;
constexpr int kDigitsShare = 3;

// Unless it is a whole program, the code gets a few cells of input to work on.
Specimen Mutant(Stage& stage, const Specimen& original) {
  constexpr size_t kMaxWhole = 800;
  Dice& dice = stage.dice;
  Specimen mutant;
  const bool whole = original.source.size() <= kMaxWhole && !dice.OneIn(4);
  if (whole) {
    mutant = {original.source, original.input.substr(0, kMaxWhole)};
    if (!mutant.input.empty() && dice.OneIn(2)) {
      const int place = dice.Below(mutant.input.size());
      mutant.input[place] = static_cast<char>(stage.AnyByte());
    }
  } else {
    const int radius = dice.Between(1, 10);
    const int zero_chance = dice.Among({20, 50, 80});
    for (int cell = -radius; cell <= radius; ++cell) {
      stage.Read(cell, dice.Percent(zero_chance) ? 0 : stage.AnyByte());
    }
    stage.Read(0, dice.Between(1, 30));
    mutant = {Excerpt(dice, original.source), stage.input};
  }
  for (int count = dice.Below(4); count > 0; --count) Mutate(dice, mutant.source);
  mutant.source.insert(0, stage.draft.Spell(1));
  return mutant;
}

void RunGenerators(Stage& stage) {
  Dice& dice = stage.dice;
  if (dice.OneIn(3)) {
    // A scan of no trips, after which the optimiser cannot tell where on the tape it is.
    stage.Read(0, 0);
    stage.draft.Open(0);
    stage.draft.Shift(1);
    stage.draft.Close(0);
  }
  // These make long programs, so each gets a small share, and the tape to itself.
  if (dice.Percent(kPressureShare)) return GeneratePressure(stage);
  if (dice.Percent(kMachineShare)) return GenerateMachine(stage);
  if (dice.Percent(kDigitsShare)) return GenerateDigits(stage);
  do {
    // Varies how the cells lie in vectors and pages.
    if (dice.OneIn(3)) stage.draft.Shift(dice.Between(-20, 20));
    if (dice.Percent(40)) {
      GenerateArray(stage);
    } else {
      GenerateArithmetic(stage);
    }
  } while (dice.OneIn(10));
}

Specimen Compose(Stage& stage) {
  Dice& dice = stage.dice;
  RunGenerators(stage);
  // Stray reads find these, and then the end of input.
  for (int count = dice.Among({0, 0, 2, 6}); count > 0; --count) stage.Feed(stage.AnyByte());

  Specimen specimen{stage.draft.Spell(dice.EitherSign(1)), std::move(stage.input)};
  if (dice.OneIn(4)) specimen.source += Moves(dice.Between(-3, 3));
  if (dice.OneIn(16)) Mutate(dice, specimen.source);
  if (dice.OneIn(30)) specimen.input.resize(dice.Below(specimen.input.size()));
  return specimen;
}

}  // namespace

Sample Generate(Dice& dice, const Dialect& dialect, std::span<const Specimen> originals) {
  // Most are short, since a fault that a long run shows is nearly always shown by a short one too.
  const uint64_t max_steps = dice.OneIn(200) ? kMaxSteps : dice.OneIn(10) ? 20'000 : 4000;
  for (;;) {
    Stage stage{dice, dialect.cell_bits};
    Specimen specimen = !originals.empty() && dice.OneIn(8)
                            ? Mutant(stage, originals[dice.Below(originals.size())])
                            : Compose(stage);
    specimen.dialect = dialect;
    Behaviour expected = Interpret(specimen, std::min(max_steps + stage.extra_steps, kMaxSteps));
    // An endless program costs a wait for the time limit.
    if (expected.fate == Fate::kHalts || (expected.fate == Fate::kNeverHalts && dice.OneIn(3))) {
      return {std::move(specimen), std::move(expected)};
    }
  }
}

Dialect AnyDialect(Dice& dice) {
  return {.cell_bits = dice.Among({8, 8, 16, 32, 64}),
          .eof = dice.Among({EofRule::kZero, EofRule::kUnchanged, EofRule::kMinusOne})};
}

}  // namespace bfbench::fuzz
