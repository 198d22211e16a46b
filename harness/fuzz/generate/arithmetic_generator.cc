#include <unistd.h>

#include <algorithm>
#include <numeric>

#include "frontend/ir.h"
#include "harness/fuzz/generate/idioms.h"
#include "harness/fuzz/generate/stage.h"

namespace bfbench::fuzz {
namespace {

// Set-up works on this cell and the next, clear of every frame.
constexpr int kScratch = -2;

// Near a distance where an encoding or the optimiser's reach runs out, counted in cells or bytes.
int FarOffset(Stage& stage) {
  Dice& dice = stage.dice;
  int edge = dice.Among({128, 128, 128, 256});
  if (dice.OneIn(30)) edge = dice.Among({32'768, 32'768, 65'536});
  if (dice.OneIn(2)) edge /= stage.cell_bits / 8;
  // Or a page further, where the tape's margin ends.
  const auto page = static_cast<int>(sysconf(_SC_PAGESIZE));
  if (dice.OneIn(5)) edge = kMaxSpeculation + dice.Among({0, 1, 1}) * page / (stage.cell_bits / 8);
  return edge + dice.Between(-1, 1);
}

Frame AnyFrame(Stage& stage, int operands, int temporaries) {
  Dice& dice = stage.dice;
  std::vector<int> cells(operands + temporaries);
  std::iota(cells.begin(), cells.end(), 0);
  if (dice.OneIn(8)) {
    const int spacing = dice.Between(2, 4);
    for (int& cell : cells) cell *= spacing;
  }
  // Temporaries gather at one end or mingle with the operands.
  dice.Shuffle(cells.begin(), dice.OneIn(2) ? cells.end() : cells.begin() + operands);
  Frame frame{{cells.begin(), cells.begin() + operands}, {cells.begin() + operands, cells.end()}};
  return frame;
}

// A multiple of a power of two, give or take a little: what a narrower operation would get wrong.
void LoadWide(Stage& stage, int cell) {
  Dice& dice = stage.dice;
  const int bits = std::min(dice.Among({8, 16, 32, 32, 64}), stage.cell_bits);
  if (dice.OneIn(3)) {
    stage.Read(cell, dice.Below(4));
    return stage.draft.Add(cell, -4);
  }
  int scratch = kScratch;
  if (dice.OneIn(3)) {
    stage.draft.Add(scratch, dice.Between(1, 3));
  } else {
    stage.Read(scratch, dice.OneIn(2) ? 1 : stage.AnyByte());
  }
  for (int shift = bits - dice.Among({0, 0, 1, 1, 4}); shift > 0; shift -= 4) {
    const int other = scratch == kScratch ? kScratch + 1 : kScratch;
    stage.draft.Transfer(scratch, other, 1 << std::min(shift, 4));
    scratch = other;
  }
  if (dice.OneIn(2)) stage.Read(cell, stage.AnyByte());
  stage.draft.Transfer(scratch, cell);
  if (dice.OneIn(3)) stage.draft.Add(cell, -1);
}

// Gives a value to each cell that `code` uses.
void Load(Stage& stage, const Frame& frame, const Draft& code) {
  Dice& dice = stage.dice;
  const int constant_chance = dice.Among({0, 0, 25, 25, 90});
  const int wide_chance = stage.cell_bits > 8 ? dice.Among({0, 15, 30, 50}) : 0;
  for (const int cell : frame.operands) {
    // A far cell that stays untouched shows whether the optimiser touches it.
    if (!code.Uses(cell) || (cell >= kMaxSpeculation && !dice.OneIn(4))) continue;
    if (dice.Percent(wide_chance)) {
      LoadWide(stage, cell);
    } else if (dice.Percent(constant_chance)) {
      stage.draft.Add(cell, dice.Between(-1, 12));
    } else {
      stage.Read(cell, stage.AnyByte());
      if (dice.OneIn(16)) stage.draft.Add(cell, -dice.Between(1, 8));
    }
  }
  const int unknown_chance = dice.Among({0, 50, 100});
  const int dirty_chance = dice.Among({0, 0, 30});
  for (const int cell : frame.temporaries) {
    if (!code.Uses(cell) || !dice.Percent(unknown_chance)) continue;
    stage.Read(cell, dice.Percent(dirty_chance) ? dice.Between(1, 3) : 0);
  }
}

// Runs `code` many times. Some operands are read afresh for each trip: of those, some always get
// the same value until late in the run.
void Repeat(Stage& stage, const Frame& frame, const Draft& code) {
  struct Supply {
    int usual;
    bool steady;
  };
  Dice& dice = stage.dice;
  Draft body;
  std::vector<Supply> supplies;
  for (const int cell : frame.operands) {
    if (!code.Uses(cell) || dice.OneIn(4)) continue;
    body.Read(cell);
    supplies.push_back({stage.AnyByte(), dice.OneIn(2)});
  }
  for (const int cell : frame.temporaries) {
    if (!code.Uses(cell) || !dice.OneIn(4)) continue;
    body.Read(cell);
    supplies.push_back({0, true});
  }
  body.Append(code);
  for (const int cell : frame.operands) {
    if (code.Uses(cell) && dice.OneIn(2)) body.Write(cell);
  }
  stage.Drive(kScratch, body, [&](bool late) {
    for (const auto& [usual, steady] : supplies) {
      stage.Feed(steady && !(late && dice.OneIn(3)) ? usual : stage.AnyByte());
    }
  });
}

}  // namespace

void GenerateArithmetic(Stage& stage) {
  Dice& dice = stage.dice;
  Frame frame;
  Draft code;
  if (dice.OneIn(12)) {
    frame = AnyFrame(stage, dice.OneIn(2) ? dice.Between(2, 8) : dice.Between(12, 24), 2);
    code = Block(dice, frame);
    if (dice.OneIn(3)) code.Append(Idiom(dice, frame, 0));
  } else if (dice.OneIn(10)) {
    // Little code, as each use of the far cell costs two long moves.
    frame = AnyFrame(stage, dice.Between(2, 3), 3);
    frame.operands[0] = frame.operands[1] + FarOffset(stage);
    if (dice.OneIn(4)) code.Append(Effect(dice, frame));
    if (dice.OneIn(2)) {
      code.Transfer(frame.operands[1], frame.operands[0]);
    } else {
      code.Append(dice.OneIn(2) ? Idiom(dice, frame, 0) : Soup(dice, frame, 1));
    }
  } else if (dice.OneIn(10)) {
    frame = AnyFrame(stage, dice.Between(3, 4), 1);
    code = Nest(dice, frame, dice.Between(2, 3));
    Load(stage, frame, code);
    return Repeat(stage, frame, code);
  } else if (dice.OneIn(5)) {
    frame = AnyFrame(stage, dice.Between(2, 4), 1);
    code = Soup(dice, frame, 2);
  } else {
    const int operands = dice.Between(3, 7);
    frame = AnyFrame(stage, operands, dice.Between(4, 7));
    for (int count = dice.Among({1, 1, 1, 2, 2, 3}); count > 0; --count) {
      if (dice.OneIn(4)) code.Append(Effect(dice, frame));
      code.Append(Idiom(dice, frame, 2));
    }
    if (dice.OneIn(3)) code.Append(Soup(dice, frame, 0));
  }

  Load(stage, frame, code);
  if (dice.OneIn(4)) {
    Repeat(stage, frame, code);
  } else if (dice.OneIn(6)) {
    stage.Read(kScratch, dice.Below(20));
    stage.draft.Open(kScratch);
    stage.draft.Append(code);
    stage.draft.Add(kScratch, -1);
    stage.draft.Close(kScratch);
  } else {
    stage.draft.Append(code);
  }
}

}  // namespace bfbench::fuzz
