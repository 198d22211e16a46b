// Digit-serial arithmetic: a loop walks a long array of a few distinct values, branches on each,
// and carries into the records beside it. Its steps repeat, so `tiered` memoises it.
//
// A record is a marker, a digit, and perhaps more cells that start blank.
#include "harness/fuzz/generate/idioms.h"
#include "harness/fuzz/generate/stage.h"

namespace bfbench::fuzz {
namespace {

constexpr int kDigit = 1;
constexpr uint64_t kStepsPerRecord = 120;

class DigitsWriter {
 public:
  explicit DigitsWriter(Stage& stage) : stage_(stage), dice_(stage.dice) {
    // A wider record is not memoised.
    const int widest = std::max(64 / stage.cell_bits, 1);
    stride_ = std::min(dice_.Between(1, 5), widest);
    digit_ = stride_ > 1 ? kDigit : 0;
  }

  void Write() {
    const int length = dice_.Among({30, 100, 100, 400});
    stage_.Allow(kStepsPerRecord * length);
    ReadArray(length);

    Draft trip;
    for (int count = dice_.Between(1, 2); count > 0; --count) trip.Append(Decision());
    if (dice_.OneIn(8)) trip.Spoil(dice_, {0, digit_, digit_ + stride_, digit_ - stride_});
    trip.Shift(-stride_);
    Draft step;
    step.Shift(stride_);
    Draft round;
    round.Shift(-stride_);
    round.While(0, trip);
    round.Shift(stride_);
    round.While(0, step);
    if (dice_.OneIn(2)) round.Write(digit_ - stride_);
    // The driver's cell lies beyond the reach of any carry.
    stage_.Drive(6 * stride_, dice_.Between(1, 4), round, [](bool /*late*/) {});
  }

 private:
  // Late digits may come from a larger alphabet, as they are met last.
  void ReadArray(int length) {
    Draft record;
    if (digit_ != 0) record.Read(digit_);
    record.Shift(stride_);
    record.Read(0);
    stage_.draft.Read(0);
    stage_.draft.While(0, record);
    const int base = dice_.Among({2, 2, 3});
    const int late_records = dice_.OneIn(3) ? length / 4 : 0;
    for (int index = 0; index < length; ++index) {
      const int digit = dice_.Below(index < late_records ? 7 : base);
      if (digit_ != 0) stage_.Feed(1);
      stage_.Feed(digit_ != 0 ? digit : digit + 1);
    }
    stage_.Feed(0);
  }

  // Code whose way depends on this record's digit. Where that is the marker too, 1 stands for 0.
  Draft Decision() {
    const int step = dice_.EitherSign(stride_);
    const int zero = digit_ == 0 ? 1 : 0;
    Draft draft;
    if (digit_ != 0 && dice_.OneIn(3)) {
      draft.If(digit_, Consequence());
      if (dice_.OneIn(2)) draft.Add(digit_ + stride_, 1);
      return draft;
    }
    // A walk along the digits that are not zero, which takes one from each or only looks. It finds
    // its way back by the markers, or else goes on from where it ends.
    Draft along;
    along.Add(digit_, zero - dice_.Below(2) * (1 - zero));
    along.Shift(digit_ == 0 ? -stride_ : step);
    along.Add(digit_, -zero);
    const bool returns = digit_ != 0 && (step > 0 || dice_.OneIn(2));
    if (returns) draft.Add(0, -1);
    draft.Add(digit_, -zero);
    draft.While(digit_, along);
    draft.Add(digit_, zero + (digit_ != 0 && dice_.OneIn(2) ? 1 : 0));
    if (!returns) return draft;
    Draft back;
    back.Shift(-step);
    draft.While(0, back);
    draft.Add(0, 1);
    return draft;
  }

  Draft Consequence() {
    const int other = digit_ + stride_ * dice_.Among({1, 1, 2, -1});
    const int spare = stride_ > 2 ? dice_.Between(2, stride_ - 1) : other + stride_;
    Draft draft;
    switch (dice_.Below(4)) {
      case 0: draft.Transfer(other, spare, dice_.Between(1, 2)); break;
      case 1: draft.Transfer(spare, other); break;
      case 2: draft.Set(other, dice_.Below(2)); break;
      default: draft.Append(Effect(dice_, {{other, spare}, {spare}}));
    }
    return draft;
  }

  Stage& stage_;
  Dice& dice_;
  int stride_;
  int digit_;
};

}  // namespace

void GenerateDigits(Stage& stage) { DigitsWriter(stage).Write(); }

}  // namespace bfbench::fuzz
