// How wide a memoised loop's window is, and whether its table pays. A wider window makes longer
// steps but more distinct ones, so it starts with two records and grows while the table stays
// small.
//
// Costs are estimates in cycles and never timed, so the same program and input get the same table.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bfbench::memoizer {

// In bytes, each a whole number of records.
struct Window {
  int32_t kept;   // What stays in it as it slides.
  int32_t slide;  // What leaves on one side, and comes in on the other.

  int32_t bytes() const { return kept + slide; }
};

class Policy {
 public:
  Policy(int32_t record_bytes, int32_t cycles_per_trip);

  const Window& window() const { return window_; }
  bool has_given_up() const { return balance_ <= 0; }

  int32_t GainOfStep(int64_t trips, bool turns) const;
  int64_t steps_until_review() const { return steps_until_review_; }
  int64_t most_ops_in_step() const;

  void NoteEntry();
  void NoteKnownSteps(int64_t steps, int64_t turns, int64_t gain);
  void NoteNewStep(int64_t ops, int32_t gain);

  // Ends a period. Returns whether it has widened the window, which calls for a new table.
  bool Review(size_t transitions);
  // May narrow the window. A new table has to follow.
  void NoteFullTable();

 private:
  void Earn(int64_t cycles);
  void StartPeriod(size_t transitions);

  int32_t record_bytes_;
  int32_t cycles_per_trip_;
  int64_t balance_;
  Window window_;
  bool has_narrowed_ = false;
  int64_t cost_of_table_ = 0;
  int64_t gain_of_table_ = 0;

  // Of the period between two reviews.
  int64_t steps_until_review_ = 0;
  int64_t steps_ = 0;
  int64_t new_steps_ = 0;
  int64_t turns_ = 0;
  int64_t gain_ = 0;
};

}  // namespace bfbench::memoizer
