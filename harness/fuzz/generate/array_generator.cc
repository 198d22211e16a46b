// An array is a row of records, `stride` cells each. A lane is the same cell of every record. Lane
// 0 holds a nonzero marker, and a record of zeros stands at each end:
//
//   0 0 0 | m a t | m a t | m a t | 0 0 0
//
// Between walks, cell 0 is the marker's place in one of the end records. A near miss may lose its
// way, and is none the worse as a test.
#include <algorithm>

#include "harness/fuzz/generate/idioms.h"
#include "harness/fuzz/generate/stage.h"

namespace bfbench::fuzz {
namespace {

class ArrayWriter {
 public:
  explicit ArrayWriter(Stage& stage) : stage_(stage), dice_(stage.dice) {
    stride_ = dice_.Between(1, dice_.Among({1, 2, 4, 4, 9, 9, 17}));
    if (dice_.OneIn(40)) stride_ = dice_.Among({31, 32, 33, 63, 64, 65, 127, 128, 129});
    for (int lane = 1; lane < std::min(stride_, 10); ++lane) {
      (lane == 1 || dice_.OneIn(2) ? data_lanes_ : blank_lanes_).push_back(lane);
    }
    zero_chance_ = dice_.Among({0, 10, 50, 90});
    uniform_markers_ = dice_.OneIn(2);
  }

  void Write() {
    const bool driven = dice_.OneIn(3);
    const int length = driven ? dice_.Below(6) : AnyLength();
    is_long_ = length > 40;
    stage_.draft.Shift(stride_);
    stage_.draft.Append(Extension());
    FeedRecords(length);
    inward_ = -stride_;

    int extensions = 0;
    for (int walks = driven ? dice_.Among({2, 2, 4}) : dice_.Between(1, 4); walks > 0; --walks) {
      if (driven && inward_ < 0 && dice_.OneIn(2)) {
        code_.Append(Extension());
        ++extensions;
      }
      Walk();
      while (dice_.OneIn(3)) Interlude();
    }
    if (dice_.OneIn(6)) code_.Spoil(dice_, Neighbourhood().operands);
    if (!driven) return stage_.draft.Append(code_);
    stage_.Drive(dice_.OneIn(2) ? 1 : 2 * stride_ + 1, Cleared(), [&](bool late) {
      for (int i = 0; i < extensions; ++i) {
        FeedRecords(late && dice_.OneIn(3) ? dice_.Below(40) : dice_.OneIn(8) ? 1 : 0);
      }
    });
  }

 private:
  int Jitter() { return dice_.Between(-1, 1); }

  // Often such that a scan ends beside the edge of a vector or a page.
  int AnyLength() {
    if (dice_.OneIn(2)) return dice_.Below(dice_.Among({4, 12, 36}));
    const int bytes = dice_.OneIn(40) ? 4096 : 16 * dice_.Between(1, dice_.Among({4, 8, 17}));
    return std::max(0, bytes / (stride_ * stage_.cell_bits / 8) + dice_.Between(-2, 6));
  }

  // With a stride of 1 the driver's cell is in the markers' lane, where it must not linger.
  Draft Cleared() const {
    Draft body;
    if (stride_ == 1) {
      body.Clear(1);
      body.Clear(3);
    }
    body.Append(code_);
    return body;
  }

  // Reads records onto the right end until a marker is zero.
  Draft Extension() const {
    Draft draft;
    draft.Read(0);
    draft.Open(0);
    for (const int lane : data_lanes_) draft.Read(lane);
    draft.Shift(stride_);
    draft.Read(0);
    draft.Close(0);
    return draft;
  }

  void FeedRecords(int count) {
    for (; count > 0; --count) {
      stage_.Feed(uniform_markers_ ? 1 : std::max(1, stage_.AnyByte()));
      for (size_t i = 0; i < data_lanes_.size(); ++i) {
        stage_.Feed(dice_.Percent(zero_chance_) ? 0 : std::max(1, stage_.AnyByte()));
      }
    }
    stage_.Feed(0);
  }

  int AnyLane() { return data_lanes_.empty() || dice_.OneIn(6) ? 0 : dice_.Among(data_lanes_); }

  // The cells of this record and the two beside it. Markers serve where there is nothing else.
  Frame Neighbourhood() {
    Frame frame;
    for (const int record : {0, -inward_, inward_}) {
      for (const int lane : data_lanes_) frame.operands.push_back(record + lane);
      for (const int lane : blank_lanes_) frame.temporaries.push_back(record + lane);
      if (frame.operands.size() >= 3 && frame.temporaries.size() >= 3 && dice_.OneIn(2)) break;
    }
    if (frame.operands.empty() || dice_.OneIn(8)) {
      frame.operands.insert(frame.operands.end(), {0, -inward_, -2 * inward_});
    }
    if (frame.temporaries.empty()) frame.temporaries = frame.operands;
    return frame;
  }

  // Steps once, then goes on while the cell in `lane` is nonzero.
  void Sweep(int step, const Draft& body = {}, int lane = 0) {
    code_.Shift(step);
    code_.Open(lane);
    const bool moves_first = dice_.OneIn(8);
    if (moves_first) code_.Shift(step);
    code_.Append(body);
    if (!moves_first) code_.Shift(step);
    code_.Close(lane);
  }

  // Goes to the other end.
  void Walk() {
    if (dice_.OneIn(5)) ThereAndBack();
    switch (dice_.Below(is_long_ ? 10 : 16)) {
      case 0:
      case 1:
      case 2: Sweep(inward_); break;
      case 3: Search(); break;
      case 4: Sweep(inward_ * dice_.Among({1, 1, 2, 3}), {}, AnyLane()); break;
      case 5:
      case 6: Sweep(inward_, Carry()); break;
      case 7: Sweep(inward_, Effect(dice_, Neighbourhood())); break;
      case 8: Index(); break;
      case 9: Sweep(inward_, Copy()); break;
      case 10: Shuttle(); break;
      case 11: Resize(); break;
      case 12: Sweep(inward_, InnerWalk()); break;
      case 13: Sweep(inward_, Soup(dice_, Neighbourhood(), 1)); break;
      default: Sweep(inward_, Idiom(dice_, Neighbourhood(), 1));
    }
    inward_ = -inward_;
  }

  // Two walks over the same lanes. The first may start inside the array, so that the second passes
  // records that the first has not.
  void ThereAndBack() {
    if (dice_.OneIn(3)) code_.Shift(inward_ * dice_.Between(1, 3));
    const int from = AnyLane();
    const int to = AnyLane();
    for (const int step : {inward_, -inward_}) {
      Draft body;
      const int record = dice_.OneIn(3) ? dice_.Among({-2, -1, 1, 2}) * inward_ : 0;
      if (from != to + record) {
        step == inward_ ? body.Transfer(from, to + record) : body.Transfer(to + record, from);
      }
      if (dice_.OneIn(2)) body.Add(dice_.OneIn(2) ? from : AnyLane(), dice_.Between(-2, 2));
      if (dice_.OneIn(4)) body.Append(Carry());
      if (data_lanes_.size() > 1 && dice_.OneIn(2)) {
        // Loops that the passes turn into arithmetic on this record alone.
        body.Append(
            Idiom(dice_, {data_lanes_, blank_lanes_.empty() ? data_lanes_ : blank_lanes_}, 0));
      }
      Sweep(step, body);
    }
  }

  // Leaves a value at this end, and searches for it from the other.
  void Search() {
    const int lane = dice_.OneIn(2) ? 0 : AnyLane();
    const int value = dice_.OneIn(2) ? -1 : dice_.Among({-2, -3, 1, 2, 9, 30, -128});
    code_.Add(lane, value);
    Sweep(inward_, {}, 0);
    code_.Add(lane, -value);
    code_.Open(lane);
    code_.Add(lane, dice_.OneIn(12) ? value + Jitter() : value);
    code_.Shift(-inward_);
    code_.Add(lane, -value);
    code_.Close(lane);
    Sweep(inward_);
  }

  // Hands values on from each trip to the next, or back to the one before.
  Draft Carry() {
    Draft body;
    for (int count = dice_.Among({1, 1, 2, 3}); count > 0; --count) {
      const int from = AnyLane();
      const int to = dice_.OneIn(3) ? AnyLane() : from;
      // Markers go backwards only, or the loop would chase them for ever.
      const int records = to == 0 ? -1 : dice_.Among({1, 1, 1, -1, -1, 2, -2, 0});
      if (to + records * inward_ != from) {
        body.Transfer(from, to + records * inward_, dice_.Among({1, 1, 1, -1, 2, 3}));
      }
      if (dice_.OneIn(3)) body.Append(Effect(dice_, Neighbourhood()));
    }
    return body;
  }

  // Through a lane that is clear in most records, or in all.
  Draft Copy() {
    const int from = AnyLane();
    const int to = AnyLane() - (dice_.OneIn(3) ? inward_ : 0);
    const int temporary =
        blank_lanes_.empty() || dice_.OneIn(2) ? AnyLane() : dice_.Among(blank_lanes_);
    Draft body;
    if (temporary == from || temporary == to) return Carry();
    body.Transfer(from, temporary);
    body.Open(temporary);
    body.Add(temporary, -1);
    body.Add(from, 1);
    body.Add(to, 1);
    body.Close(temporary);
    return body;
  }

  // Goes to the other end and back for as many times as the first marker says, adding or removing a
  // record each time.
  void Resize() {
    code_.Shift(inward_);
    code_.Add(0, dice_.Below(6));
    code_.Open(0);
    Sweep(inward_);
    if (dice_.OneIn(2)) {
      code_.Add(0, 1);
      code_.Shift(inward_);
    } else if (dice_.OneIn(2)) {
      code_.Shift(-inward_);
      code_.Clear(0);
    }
    Sweep(-inward_, dice_.OneIn(3) ? Carry() : Draft());
    if (dice_.OneIn(3)) Interlude();
    code_.Shift(inward_);
    code_.Add(0, -1);
    code_.Close(0);
    Sweep(inward_);
  }

  // Goes in as far as a count says, laying a trail, and follows the trail back.
  void Index() {
    const int lane = blank_lanes_.empty() ? AnyLane() : dice_.Among(blank_lanes_);
    Draft body;
    body.Add(lane, -1);
    body.Transfer(lane, lane + inward_);
    body.Add(lane, 1);
    if (dice_.OneIn(2)) body.Append(Carry());
    if (dice_.OneIn(2)) {
      code_.Add(lane + inward_, dice_.Below(20));
    } else {
      code_.Transfer(inward_ + (data_lanes_.empty() ? inward_ : data_lanes_[0]), lane + inward_);
    }
    Sweep(inward_, body, lane);
    Draft erase;
    if (!dice_.OneIn(3)) erase.Add(lane, -1);
    Sweep(-inward_, erase, lane);
    Sweep(inward_);
  }

  // From each record to the end behind it and back, finding its place again by a cleared marker.
  void Shuttle() {
    code_.Shift(inward_);
    code_.Open(0);
    code_.Clear(0);
    const int lane = AnyLane();
    const bool counted = lane != 0 && dice_.OneIn(2);
    if (counted) code_.Open(lane);
    Sweep(-inward_, dice_.OneIn(4) ? Carry() : Draft());
    if (dice_.OneIn(4)) Interlude();
    if (lane != 0) code_.Add(lane, 1);
    Sweep(inward_);
    if (counted) {
      code_.Add(lane, -1);
      code_.Close(lane);
    }
    code_.Add(0, 1);
    code_.Shift(inward_);
    code_.Close(0);
  }

  // A scan along a lane of data, as short as the data makes it, and one back. Some search for 1.
  Draft InnerWalk() {
    const int lane = AnyLane();
    Draft body;
    for (const int step : {inward_, -inward_}) {
      const int value = dice_.OneIn(5) ? 1 : 0;
      body.Add(lane, -value);
      body.Open(lane);
      body.Add(lane, value);
      body.Shift(step);
      body.Add(lane, -value);
      body.Close(lane);
      body.Add(lane, value);
      if (dice_.OneIn(3)) body.Append(Effect(dice_, Neighbourhood()));
      body.Shift(-step);
      if (dice_.OneIn(3)) break;
    }
    body.Shift(inward_);
    return body;
  }

  // Makes this end part of the array. If that is under a condition, it may leave a hole instead.
  void Push() {
    const bool conditional = dice_.OneIn(2);
    const int flag = data_lanes_.empty() ? -inward_ : inward_ + dice_.Among(data_lanes_);
    if (conditional) code_.Open(flag);
    if (dice_.OneIn(2)) code_.Clear(0);
    code_.Add(0, 1);
    if (conditional) {
      if (dice_.OneIn(2)) code_.Write(flag);
      code_.Clear(flag);
      code_.Close(flag);
    }
    code_.Shift(-inward_);
  }

  // What happens at an end between two walks. Much of it changes what the next will find.
  void Interlude() {
    const int inside = inward_ * dice_.Between(1, dice_.OneIn(3) ? 9 : 2);
    if (dice_.OneIn(4)) return Push();
    switch (dice_.Between(1, 7)) {
      case 1:
        code_.Shift(inward_);
        code_.Clear(0);
        break;
      case 2: code_.Clear(inside); break;
      case 3: code_.Add(inside, dice_.EitherSign(1)); break;
      case 4: code_.Write(inside + AnyLane()); break;
      case 5: code_.Append(Idiom(dice_, Neighbourhood(), 0)); break;
      default: code_.Append(Effect(dice_, Neighbourhood()));
    }
  }

  Stage& stage_;
  Dice& dice_;
  int stride_;
  std::vector<int> data_lanes_;
  std::vector<int> blank_lanes_;
  int zero_chance_;
  bool uniform_markers_;
  bool is_long_ = false;
  int inward_ = 0;  // One record towards the other end.
  Draft code_;
};

}  // namespace

void GenerateArray(Stage& stage) { ArrayWriter(stage).Write(); }

}  // namespace bfbench::fuzz
