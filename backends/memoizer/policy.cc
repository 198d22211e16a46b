#include "backends/memoizer/policy.h"

#include <algorithm>
#include <cmath>

#include "backends/memoizer/transducer.h"

namespace bfbench::memoizer {
namespace {

constexpr int64_t kCyclesPerStep = 22;
constexpr int64_t kCyclesPerTurn = 25;  // It is mispredicted, and reads what was just written.
constexpr int64_t kCyclesPerEntry = 200;
constexpr int64_t kCyclesPerNewStep = 300;
constexpr int64_t kCyclesPerInterpretedOp = 8;
constexpr int64_t kCyclesPerTable = 10'000;

// What a loop may lose before it gives up: about twice what compiling it has cost.
constexpr int64_t kStake = 800'000;

// About 5 ms, which is what a loop can lose of its savings when its habits change.
constexpr int64_t kHighestBalance = 20'000'000;

constexpr int64_t kLargestGain = int64_t{1} << 50;  // So that no sum overflows.

// A table has settled when fewer steps than one in this many are new.
constexpr int64_t kStepsPerNewStep = 32;
// More turns than one in this many steps show that trips reach back past the kept part.
constexpr int64_t kStepsPerTurn = 6;

}  // namespace

Policy::Policy(int32_t record_bytes, int32_t cycles_per_trip)
    : record_bytes_(record_bytes),
      cycles_per_trip_(cycles_per_trip),
      balance_(kStake),
      window_{record_bytes, record_bytes} {
  StartPeriod(0);
}

// The cost of a trip may be overrated, so a step of one trip is never taken for a gain.
int32_t Policy::GainOfStep(int64_t trips, bool turns) const {
  const int64_t cost =
      std::max<int64_t>(kCyclesPerStep, cycles_per_trip_) + (turns ? kCyclesPerTurn : 0);
  return static_cast<int32_t>(std::min(trips * cycles_per_trip_, kHighestBalance) - cost);
}

int64_t Policy::most_ops_in_step() const { return balance_ / kCyclesPerInterpretedOp + 1; }

void Policy::NoteEntry() { Earn(-kCyclesPerEntry); }

void Policy::NoteKnownSteps(int64_t steps, int64_t turns, int64_t gain) {
  steps_until_review_ -= steps;
  steps_ += steps;
  turns_ += turns;
  gain_ += gain;
  gain_of_table_ = std::min(gain_of_table_ + gain, kLargestGain);
  Earn(gain);
}

void Policy::NoteNewStep(int64_t ops, int32_t gain) {
  const int64_t cost = kCyclesPerNewStep + kCyclesPerInterpretedOp * ops;
  cost_of_table_ += cost;
  ++new_steps_;
  NoteKnownSteps(1, 0, gain);
  Earn(-cost);
}

bool Policy::Review(size_t transitions) {
  const bool has_settled = new_steps_ * kStepsPerNewStep < steps_;
  const bool turns_often = turns_ * kStepsPerTurn > steps_;
  const bool is_losing = gain_ <= 0;
  StartPeriod(transitions);
  const auto has_room = [&](int32_t part) { return part + record_bytes_ <= Chunk::kMaxBytes; };
  int32_t& part = has_room(window_.kept) && (turns_often || !has_room(window_.slide))
                      ? window_.kept
                      : window_.slide;
  if (has_narrowed_ || !has_settled || !has_room(part)) return false;

  // Each record in the window multiplies the table by about as much.
  const auto size = static_cast<double>(transitions);
  const double growth =
      std::max(std::pow(size, static_cast<double>(record_bytes_) / window_.bytes()), 2.0);
  const bool is_affordable =
      1.5 * growth * static_cast<double>(cost_of_table_) < static_cast<double>(balance_);
  if (2 * growth * size > Transducer::kMaxTransitions || !(is_affordable || is_losing))
    return false;
  part += record_bytes_;
  gain_of_table_ = cost_of_table_ = 0;
  Earn(-kCyclesPerTable);
  return true;
}

// A table that has long repaid its cost is full of steps that no longer come up.
void Policy::NoteFullTable() {
  constexpr int64_t kAmpleReturn = 3;
  const bool has_repaid = gain_of_table_ >= kAmpleReturn * cost_of_table_;
  gain_of_table_ = cost_of_table_ = 0;
  if (has_repaid) return;
  has_narrowed_ = true;
  int32_t& part = window_.slide > window_.kept ? window_.slide : window_.kept;
  if (part == record_bytes_) {
    balance_ = 0;
  } else {
    part -= record_bytes_;
  }
}

void Policy::Earn(int64_t cycles) {
  if (!has_given_up()) balance_ = std::min(balance_ + cycles, kHighestBalance);
}

// Long enough for most transitions to come up.
void Policy::StartPeriod(size_t transitions) {
  steps_until_review_ = 64 + 4 * static_cast<int64_t>(transitions);
  steps_ = new_steps_ = turns_ = gain_ = 0;
}

}  // namespace bfbench::memoizer
