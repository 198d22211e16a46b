// Programs as compilers write them: one loop that dispatches on a program counter to basic blocks,
// which work on a few registers and on memory. The scaffolding behaves the same on every trip, so a
// backend can specialise on it, until input disturbs it late in the run.
#include <memory>
#include <vector>

#include "harness/fuzz/generate/dispatch.h"
#include "harness/fuzz/generate/idioms.h"
#include "harness/fuzz/generate/memories.h"
#include "harness/fuzz/generate/stage.h"

namespace bfbench::fuzz {
namespace {

// The cells at home. Input sets the first four on every trip.
enum Home : int {
  kRunning,
  kAddress,
  kDatum,
  kDisturbed,
  kFuel,  // Blocks still to run before the next read.
  kNextHigh,
  kNextLow,
  kHigh,  // The program counter has two digits, each the selector of a switch.
  kLow = kHigh + kSwitchCells,
  kHasCaller = kLow + kSwitchCells,
  kTest,
  kTemporary,
  kValue,  // The registers: two that stay small enough to be carried in units, then two for sums.
  kSaved,
  kSum,
  kTotal,
  kHomeCells,
};

// The reference's steps for one block with its dispatch. A test checks that most programs fit.
constexpr uint64_t kStepsPerBlock = 1200;

class MachineWriter {
 public:
  explicit MachineWriter(Stage& stage) : stage_(stage), dice_(stage.dice) {
    blocks_ = dice_.Between(1, dice_.Among({2, 4, 4, 9}));
    radix_ = blocks_ > 3 && dice_.OneIn(2) ? dice_.Between(2, 3) : blocks_;
    // A machine that moves to a new frame for each call cannot find memory at fixed offsets.
    moves_ = dice_.OneIn(8);
    int base = kHomeCells + dice_.Below(3);
    for (int count = moves_ ? 0 : dice_.Among({0, 1, 1, 1, 1, 2, 2}); count > 0; --count) {
      const auto make =
          dice_.Among({MarkedFrames, MarkedFrames, WalkedArray, WalkedArray, PickedRow});
      memories_.push_back(make(dice_, {kAddress, kValue, kTest}, base));
      base = memories_.back()->end();
    }
  }

  void Write() {
    for (const auto& memory : memories_) stage_.draft.Append(memory->SetUp());
    Draft body;
    for (const int cell : {kAddress, kDatum, kDisturbed}) body.Read(cell);
    const bool is_disturbed = !dice_.OneIn(4);
    if (is_disturbed) body.If(kDisturbed, Disturbance());
    const int fuel = moves_ ? 1 : dice_.Among({1, 1, 3, 8});
    Draft step = Dispatch();
    if (dice_.OneIn(12)) step.Spoil(dice_, {kValue, kLow, kTest, kTemporary});
    if (fuel > 1) {
      body.Add(kFuel, fuel);
      step.Add(kFuel, -1);
      body.While(kFuel, step);
    } else {
      body.Append(step);
    }

    const int trips = dice_.Between(8, dice_.OneIn(30) ? 300 : dice_.Among({20, 60})) / fuel + 3;
    stage_.Allow(kStepsPerBlock * trips * fuel);
    const int addresses = dice_.Among({1, 2, kAddresses, kAddresses});
    const int least_datum = dice_.Below(3);
    const int data = dice_.Among({1, 2, 5});
    stage_.Drive(kRunning, trips, body, [&](bool late) {
      const bool strays = late && is_disturbed && dice_.OneIn(4);
      stage_.Feed(strays ? dice_.Below(2 * kAddresses) : kAddresses - 1 - dice_.Below(addresses));
      stage_.Feed(late && dice_.OneIn(4) ? dice_.Below(12) : least_datum + dice_.Below(data));
      stage_.Feed(late && dice_.OneIn(4) ? 1 : 0);
    });
  }

 private:
  Draft Dispatch() {
    std::vector<Draft> blocks(blocks_);
    for (int block = 0; block < blocks_; ++block) blocks[block] = Block(block);
    if (blocks_ == 1 && !moves_) return blocks[0];

    Draft draft;
    if (radix_ == blocks_) {
      draft.Transfer(kNextLow, kLow);
      draft.Append(Switch(dice_, kLow, blocks));
      return draft;
    }
    std::vector<Draft> groups;
    for (int first = 0; first < blocks_; first += radix_) {
      const auto group = std::span(blocks).subspan(first, std::min(radix_, blocks_ - first));
      groups.emplace_back().Transfer(kNextLow, kLow);
      groups.back().Append(Switch(dice_, kLow, group));
    }
    draft.Transfer(kNextHigh, kHigh);
    draft.Append(Switch(dice_, kHigh, groups));
    return draft;
  }

  Draft Block(int block) {
    Draft draft;
    for (int count = dice_.Between(1, blocks_ > 2 ? 2 : 4); count > 0; --count) {
      draft.Append(!memories_.empty() && dice_.Percent(blocks_ > 4 ? 35 : 60) ? Access()
                                                                              : Statement());
    }
    if (moves_ && dice_.OneIn(2)) draft.Append(dice_.OneIn(2) ? Call() : Return());
    if (blocks_ == 1) return draft;

    draft.Append(Jump((block + 1) % blocks_));
    if (dice_.OneIn(3)) {
      draft.Copy(dice_.Among({kValue, kSaved, kDatum, kAddress}), kTest, kTemporary);
      draft.If(kTest, Jump(dice_.Below(blocks_)));
    } else if (dice_.OneIn(8)) {
      // A computed jump, which may go past the last block.
      draft.Clear(kNextLow);
      draft.Copy(kAddress, kNextLow, kTemporary);
    }
    return draft;
  }

  Draft Jump(int block) const {
    Draft draft;
    if (radix_ < blocks_) draft.Set(kNextHigh, block / radix_);
    draft.Set(kNextLow, block % radix_);
    return draft;
  }

  Memory& AnyMemory() { return *memories_[dice_.Below(memories_.size())]; }

  // The value is set first and folded into a sum afterwards, so that it stays small and shows.
  Draft Access() {
    Draft draft;
    draft.Set(kValue, dice_.Below(3));
    if (dice_.OneIn(2)) draft.Copy(dice_.Among({kDatum, kDatum, kAddress}), kValue, kTemporary);
    draft.Append(AnyMemory().Access());
    if (dice_.OneIn(3)) draft.Write(kValue);
    if (!dice_.OneIn(4)) draft.Copy(kValue, kSum, kTemporary);
    return draft;
  }

  Draft Statement() {
    const int small = dice_.Among({kValue, kSaved});
    Draft draft;
    switch (dice_.Below(9)) {
      case 0: draft.Write(dice_.Among({kValue, kSaved, kSum, kTotal})); break;
      case 1: draft.Set(small, dice_.Below(5)); break;
      case 2: draft.Add(dice_.Among({kSaved, kSum}), 1); break;
      case 3:
        draft.Clear(small);
        draft.Copy(kDatum, small, kTemporary);
        break;
      case 4: {
        Draft decrement;
        decrement.Add(small, -1);
        draft.Copy(small, kTest, kTemporary);
        draft.If(kTest, decrement);
        break;
      }
      case 5: draft.Copy(kSum, kTotal, kTemporary, dice_.Among({1, 3, -1})); break;
      case 6: return Effect(dice_, {{kSum, kTotal}, {kTemporary}});
      default: draft.Copy(small, kSum, kTemporary, dice_.Between(1, 3));
    }
    return draft;
  }

  // The rest of the dispatch runs in the new frame, where it finds its cells zero.
  static Draft Call() {
    Draft draft;
    draft.Transfer(kValue, kHomeCells + kValue);
    draft.Shift(kHomeCells);
    draft.Add(kHasCaller, 1);
    return draft;
  }

  static Draft Return() {
    Draft draft;
    draft.Open(kHasCaller);
    draft.Add(kHasCaller, -1);
    draft.Transfer(kSum, kSum - kHomeCells);
    draft.Transfer(kHasCaller - kHomeCells, kTest - kHomeCells);
    draft.Shift(-kHomeCells);
    draft.Close(kHasCaller);
    draft.Transfer(kTest, kHasCaller);
    return draft;
  }

  Draft Disturbance() {
    if (!memories_.empty() && !dice_.OneIn(4)) return AnyMemory().Disturbance();
    Draft draft;
    const int cell = dice_.Among<int>({kNextLow, kNextHigh, kLow + 1, kLow + 2, kTest, kTemporary});
    draft.Add(cell, dice_.Among({1, 1, 2, 9}));
    return draft;
  }

  Stage& stage_;
  Dice& dice_;
  int blocks_;
  int radix_;  // Of the program counter's low digit.
  bool moves_;
  std::vector<std::unique_ptr<Memory>> memories_;
};

}  // namespace

void GenerateMachine(Stage& stage) { MachineWriter(stage).Write(); }

}  // namespace bfbench::fuzz
