// Register pressure: one loop that keeps more cells alive than a CPU has registers. Everything that
// makes a register allocator spill, reload or resolve an edge happens inside it.
#include <algorithm>
#include <numeric>

#include "harness/fuzz/generate/idioms.h"
#include "harness/fuzz/generate/stage.h"

namespace bfbench::fuzz {
namespace {

constexpr int kMaxLiveCells = 20;
// Enough for about 30 trips through the largest body.
constexpr uint64_t kSteps = 20'000;

class PressureWriter {
 public:
  explicit PressureWriter(Stage& stage) : stage_(stage), dice_(stage.dice) {
    std::vector<int> cells(dice_.Between(6, kMaxLiveCells) + kFixedCells);
    std::iota(cells.begin(), cells.end(), 1);
    if (dice_.OneIn(2)) dice_.Shuffle(cells.begin(), cells.end());
    counter_ = cells[0];
    rare_ = cells[1];
    steady_ = cells[2];
    frame_ = {{cells.begin() + kFixedCells, cells.end()}, {cells[3], cells[4], cells[5]}};
    does_io_ = !dice_.OneIn(4);
  }

  void Write() {
    stage_.Allow(kSteps);
    for (const int cell : frame_.operands) {
      dice_.OneIn(5) ? stage_.draft.Add(cell, dice_.Below(9)) : stage_.Read(cell, stage_.AnyByte());
    }
    // Every cell takes part, so that all of them are alive round the loop.
    std::vector<int> order = frame_.operands;
    dice_.Shuffle(order.begin(), order.end());
    Draft work;
    for (const int cell : order) {
      work.Append(Arithmetic(cell));
      if (dice_.OneIn(4)) work.Append(Interruption());
    }

    // An inner loop makes several trips between one read of the steering cells and the next.
    const int inner_trips = dice_.Among({1, 1, 2, 5});
    Draft body;
    body.Read(rare_);
    body.Read(steady_);
    if (inner_trips > 1) {
      body.Add(counter_, inner_trips);
      work.Add(counter_, -1);
      body.While(counter_, work);
    } else {
      body.Append(work);
    }
    const int usual = dice_.Below(3);
    const int rarity = dice_.Among({4, 12, 1000});
    stage_.Drive(0, dice_.Between(4, 30) / inner_trips + 2, body, [&](bool late) {
      stage_.Feed(dice_.OneIn(late ? 2 : rarity) ? dice_.Between(1, 3) : 0);
      stage_.Feed(late && dice_.OneIn(3) ? dice_.Below(4) : usual);
      for (int i = 0; i < reads_ * inner_trips; ++i) stage_.Feed(stage_.AnyByte());
    });
  }

 private:
  static constexpr int kFixedCells = 6;  // The counter, two that steer, and three temporaries.

  int Other(int cell) {
    const int other = dice_.Among(frame_.operands);
    return other != cell ? other : steady_;
  }

  // Straight-line code on `cell`.
  Draft Arithmetic(int cell) {
    const int other = Other(cell);
    const int temporary = frame_.temporaries[0];
    Draft draft;
    switch (dice_.Below(8)) {
      case 0: draft.Clear(cell); [[fallthrough]];
      case 1:
      case 2: draft.Add(cell, dice_.Between(1, 5)); break;
      case 3: draft.Copy(cell, other == steady_ ? frame_.temporaries[1] : other, temporary); break;
      case 4:
        draft.Transfer(cell, temporary);
        draft.Transfer(other, cell);
        draft.Transfer(temporary, other, dice_.Among({1, 1, 3, -1}));
        break;
      default: draft.Copy(other, cell, temporary, dice_.Among({1, 1, 1, 2, -1, 5}));
    }
    return draft;
  }

  // What runs under a condition. It reads nothing, as the input could not keep in step with it.
  Draft Conditional() {
    Draft draft;
    for (int count = dice_.Between(1, 4); count > 0; --count) {
      draft.Append(Arithmetic(dice_.Among(frame_.operands)));
    }
    if (does_io_ && dice_.OneIn(2)) draft.Write(dice_.Among(frame_.operands));
    return draft;
  }

  // A call or a branch, across which the live cells must survive.
  Draft Interruption() {
    const int cell = dice_.Among(frame_.operands);
    const int test = frame_.temporaries[2];
    Draft draft;
    switch (dice_.Between(does_io_ ? 0 : 3, 9)) {
      case 0:
        draft.Read(cell);
        ++reads_;
        break;
      case 1:
      case 2: draft.Write(cell); break;
      case 3:
      case 4:
      case 5:
      case 6: {
        draft.Copy(dice_.OneIn(3) ? steady_ : rare_, test, frame_.temporaries[0]);
        Draft body = Conditional();
        body.Add(test, -1);
        draft.While(test, body);
        break;
      }
      case 7:
      case 8:
        draft.Copy(cell, test, frame_.temporaries[0]);
        draft.If(test, Conditional());
        break;
      default: draft.Append(Effect(dice_, frame_));
    }
    return draft;
  }

  Stage& stage_;
  Dice& dice_;
  Frame frame_;
  int counter_;
  int rare_;    // Zero on most trips.
  int steady_;  // Has one value until late in the run.
  bool does_io_;
  int reads_ = 0;  // In one trip of the inner loop.
};

}  // namespace

void GeneratePressure(Stage& stage) { PressureWriter(stage).Write(); }

}  // namespace bfbench::fuzz
