#include "harness/fuzz/generate/memories.h"

#include <algorithm>
#include <vector>

#include "frontend/ir.h"
#include "harness/fuzz/generate/dispatch.h"

namespace bfbench::fuzz {
namespace {

// Loads or stores cell[slot] through cell[value].
Draft Exchange(bool stores, int slot, int value, int temporary) {
  Draft draft;
  if (stores) {
    draft.Clear(slot);
    draft.Transfer(value, slot);
  } else {
    draft.Copy(slot, value, temporary);
  }
  return draft;
}

// The same for the one of `count` slots that cell[selector] picks. The slots follow the switch's
// own cells.
Draft Pick(Dice& dice, bool stores, int selector, int count, int value, int temporary) {
  std::vector<Draft> arms(count);
  for (int slot = 0; slot < count; ++slot) {
    arms[slot] = Exchange(stores, selector + kSwitchCells + slot, value, temporary);
  }
  // One odd arm keeps the rest from being a single indexed access.
  if (dice.OneIn(6)) arms[dice.Below(count)].Add(value, 1);
  return Switch(dice, selector, arms);
}

// A record is a marker, a spare cell and variables. The record at `base` and the top one have no
// marker, so scans stop there:
//
//   0 . . | 1 s v | 1 s v | 0 s v
class Frames final : public Memory {
 public:
  Frames(Dice& dice, const Port& port, int base) : dice_(dice), port_(port), base_(base) {
    stride_ = dice.Between(kFirstVariable + 1, dice.Among({3, 5, 9}));
    depth_ = dice.Between(1, dice.Among({3, 3, 12}));
  }

  int end() const override { return Marker(depth_ + 4); }

  Draft SetUp() override {
    Draft draft;
    for (int record = 1; record <= depth_; ++record) draft.Add(Marker(record), 1);
    return draft;
  }

  Draft Access() override {
    switch (dice_.Below(8)) {
      case 0: return Call();
      case 1: return dice_.OneIn(2) ? Push() : Pop();
      case 2: {
        // A hole in the lane stops the scans at a frame below the top.
        const int hole = Marker(dice_.Between(1, depth_));
        Draft draft;
        draft.Add(hole, -1);
        draft.Append(LoadOrStore());
        draft.Add(hole, 1);
        return draft;
      }
      default: return LoadOrStore();
    }
  }

  Draft Disturbance() override {
    Draft draft;
    switch (dice_.Below(5)) {
      case 0: return Push();
      case 1: return Pop();
      case 2: draft.Clear(Marker(dice_.Between(1, depth_))); break;
      case 3: draft.Add(Marker(dice_.Between(1, depth_ + 2)), 1); break;
      default: draft.Add(Marker(depth_ + 1) + kSpare, dice_.Between(1, 2));
    }
    return draft;
  }

 private:
  static constexpr int kSpare = 1;
  static constexpr int kFirstVariable = 2;

  int Marker(int record) const { return base_ + record * stride_; }

  // After this, the cells of record 0 name those of the record where the scan stopped.
  void Scan(Draft& draft, int step) const {
    draft.Shift(step);
    draft.Open(base_);
    draft.Shift(step);
    draft.Close(base_);
  }

  Draft AtTop(const Draft& work) const {
    Draft draft;
    Scan(draft, stride_);
    draft.Append(work);
    Scan(draft, -stride_);
    return draft;
  }

  Draft LoadOrStore() {
    const int variable = base_ + dice_.Between(kFirstVariable, stride_ - 1);
    return dice_.OneIn(2) ? Load(variable) : Store(variable);
  }

  Draft Store(int variable) {
    Draft clear;
    clear.Clear(variable);
    Draft draft = AtTop(clear);
    Draft deliver;
    deliver.Add(variable, dice_.Among({1, 1, 1, 1, 2}));
    if (dice_.OneIn(8)) deliver.Write(variable);
    Draft trip;
    const bool counts_first = dice_.OneIn(2);
    if (counts_first) trip.Add(port_.value, -1);
    trip.Append(AtTop(deliver));
    if (!counts_first) trip.Add(port_.value, -1);
    draft.While(port_.value, trip);
    return draft;
  }

  Draft Load(int variable) {
    const bool keeps = !dice_.OneIn(4);
    Draft trip;
    trip.Add(variable, -1);
    if (keeps) trip.Add(base_ + kSpare, 1);
    Scan(trip, -stride_);
    trip.Add(port_.value, 1);
    Scan(trip, stride_);
    Draft work;
    work.While(variable, trip);
    if (keeps) work.Transfer(base_ + kSpare, variable);
    return AtTop(work);
  }

  Draft Push() const {
    Draft work;
    work.Add(base_, 1);
    return AtTop(work);
  }

  // Does nothing when only one marker is left.
  Draft Pop() const {
    Draft work;
    work.Clear(base_ + kFirstVariable);
    work.Shift(-stride_);
    work.Clear(base_);
    Draft draft;
    draft.Copy(Marker(2), port_.temporary, base_ + kSpare);
    draft.If(port_.temporary, AtTop(work));
    return draft;
  }

  Draft Call() {
    Draft draft = Push();
    draft.Append(Store(base_ + kFirstVariable));
    draft.Append(Load(base_ + kFirstVariable));
    draft.Append(Pop());
    return draft;
  }

  Dice& dice_;
  Port port_;
  int base_;
  int stride_;
  int depth_;  // The number of markers at the start.
};

// A record has a lane for the value, a count and a trail for each leg of the walk, and then either
// one slot or a switch with its row of slots. With two legs, the first takes long strides.
class Array final : public Memory {
 public:
  Array(Dice& dice, const Port& port, int base) : dice_(dice), port_(port) {
    const int legs = dice.OneIn(3) ? 2 : 1;
    slots_ = dice.OneIn(4) ? dice.Between(2, kAddresses + 1) : 1;
    payload_ = 1 + 2 * legs;
    int stride = payload_ + (slots_ > 1 ? kSwitchCells : 0) + slots_ + dice.Among({0, 0, 1, 5});
    // The record before the first ends a trail that is laid behind the walker.
    base_ = base + stride;
    for (int leg = legs - 1; leg >= 0; --leg) {
      if (leg == 0) stride = std::max(stride, FarStride());
      const bool trails_behind = leg == legs - 1 && stride <= base_ - base && dice.OneIn(2);
      const int count = base_ + 1 + 2 * leg;
      legs_.insert(legs_.begin(), {stride, count, count + 1 - (trails_behind ? stride : 0)});
      stride *= kAddresses;
    }
    end_ = base_ + stride;
  }

  int end() const override { return end_; }

  Draft Access() override {
    const bool stores = dice_.OneIn(2);
    const int payload = base_ + payload_;
    return Visit(stores, slots_ > 1 ? Pick(dice_, stores, payload, slots_, base_, legs_[0].count)
                                    : Exchange(stores, payload, base_, legs_[0].count));
  }

  Draft Disturbance() override {
    const Leg leg = dice_.Among(legs_);
    const int lane = dice_.Among({leg.trail, leg.trail, leg.count, base_});
    Draft draft;
    if (dice_.OneIn(2)) {
      draft.Add(lane + leg.stride * dice_.Below(kAddresses + 1), 1);
      return draft;
    }
    // A store whose address is computed, and which misses its slot.
    draft.Add(lane + dice_.Among({0, leg.stride}), 1);
    return Visit(/*stores=*/true, draft);
  }

 private:
  struct Leg {
    int stride;
    int count;
    int trail;
  };

  // Mostly 0. A far stride is rare, as each step of it is spelt out several times.
  int FarStride() {
    if (dice_.OneIn(400)) return 33'000;
    return dice_.OneIn(8) ? dice_.Among({70, 130, 260, kMaxSpeculation + 9}) : 0;
  }

  void SetOperand(Draft& draft, int cell) {
    if (dice_.OneIn(3)) return draft.Add(cell, dice_.Below(kAddresses));
    draft.Copy(port_.address, cell, port_.temporary);
  }

  // Walks to a record, runs `work` there, and comes home.
  Draft Visit(bool stores, const Draft& work) {
    std::vector<int> operands;
    if (slots_ > 1) operands.push_back(base_ + payload_);
    for (auto leg = legs_.rbegin(); leg != legs_.rend(); ++leg) operands.push_back(leg->count);
    Draft draft;
    for (const int cell : operands) SetOperand(draft, cell);
    if (stores) draft.Transfer(port_.value, base_);
    // Compilers often share one walk between loads and stores.
    const bool always_carries = dice_.OneIn(3);
    if (stores || always_carries) operands.insert(operands.begin(), base_);

    for (const Leg& leg : legs_) {
      Draft step;
      step.Add(leg.count, -1);
      for (const int cell : operands) step.Transfer(cell, cell + leg.stride);
      step.Shift(leg.stride);
      step.Add(leg.trail, 1);
      draft.While(leg.count, step);
      operands.pop_back();
    }
    draft.Append(work);
    for (auto leg = legs_.rbegin(); leg != legs_.rend(); ++leg) {
      Draft step;
      dice_.OneIn(4) ? step.Clear(leg->trail) : step.Add(leg->trail, -1);
      if (!stores || always_carries) step.Transfer(base_, base_ - leg->stride);
      step.Shift(-leg->stride);
      draft.While(leg->trail, step);
    }
    if (!stores) draft.Transfer(base_, port_.value);
    return draft;
  }

  Dice& dice_;
  Port port_;
  int base_;  // The value's lane in the first record.
  int end_;
  int payload_;  // Where the slot or the switch lies in a record.
  int slots_;
  std::vector<Leg> legs_;
};

class Row final : public Memory {
 public:
  Row(Dice& dice, const Port& port, int base) : dice_(dice), port_(port), base_(base) {
    slots_ = dice.Between(2, dice.Among({kAddresses, 8, 8, 24}));
  }

  int end() const override { return base_ + kSwitchCells + slots_; }

  Draft Access() override {
    Draft draft;
    draft.Copy(port_.address, base_, port_.temporary, std::max(1, slots_ / kAddresses));
    draft.Add(base_, dice_.Below(2));
    const bool stores = dice_.OneIn(2);
    draft.Append(Pick(dice_, stores, base_, slots_, port_.value, port_.temporary));
    return draft;
  }

  Draft Disturbance() override {
    Draft draft;
    draft.Add(base_ + dice_.Below(kSwitchCells), 1);
    return draft;
  }

 private:
  Dice& dice_;
  Port port_;
  int base_;
  int slots_;
};

}  // namespace

std::unique_ptr<Memory> MarkedFrames(Dice& dice, const Port& port, int base) {
  return std::make_unique<Frames>(dice, port, base);
}

std::unique_ptr<Memory> WalkedArray(Dice& dice, const Port& port, int base) {
  return std::make_unique<Array>(dice, port, base);
}

std::unique_ptr<Memory> PickedRow(Dice& dice, const Port& port, int base) {
  return std::make_unique<Row>(dice, port, base);
}

}  // namespace bfbench::fuzz
