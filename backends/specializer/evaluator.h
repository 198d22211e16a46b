// The partial evaluator: runs ops on the abstract tape with the pointer known, for as long as every
// test can be decided. Scans to markers, walks with a known count and chains of tests on a known
// value all leave no code.
#pragma once

#include <cstdlib>
#include <memory>

#include "backends/specializer/acceleration.h"
#include "backends/specializer/summaries.h"

namespace bfbench::specializer {

// A test of a cell against a value, by a bracket or a scan.
struct Test {
  int64_t address;
  uint64_t value;
};

class Evaluator {
 public:
  Evaluator(const Program& program, const Options& options, AbstractTape& tape, Residual& residual);

  // The test that the op at `place` starts with, if it has one.
  std::optional<Test> TestAt(const Place& place) const;

  // Goes past that test, for when the cell differs from the value.
  void PassTest(Place& place);

  // Runs up to a test that it cannot decide, a place where traces should meet, or the end.
  // `follows_switch` says that many sibling traces are likely to come the same way.
  void Run(Place& place, bool follows_switch);

  // Whether the undecided test at `place`, if it fails, is followed by more of the same value.
  bool StartsChain(Place place);

  bool HasRepeated(int32_t head) const { return notes_[head].has_repeated; }

  // The same place in the program itself, after running the real tape out of a summary.
  template <typename Cell>
  Place LeaveSummary(Place place, Machine& machine) const {
    return place.inner < 0 ? place
                           : summaries_.Leave<Cell>(notes_[place.index].summary, place, machine);
  }

  // All the steps taken so far. For a scan a step is a cell.
  int64_t steps() const { return steps_; }
  // What general native code would spend on the same, in instructions.
  int64_t general_cost() const { return general_cost_; }
  int64_t work_on_summaries() const { return summaries_.work_spent(); }

 private:
  // What has been seen of a loop. It steers only which code is made.
  struct LoopNotes {
    int32_t trip_pointer;
    int32_t summary;
    uint32_t journeys_before_trip;
    uint8_t failed_accelerations;
    bool has_looked_for_summary;
    bool has_repeated;
  };

  // A longer trace is cut, so that limits and the budget are looked at again.
  static constexpr int64_t kMaxStepsInTrace = 20'000;

  enum class Mode { kTrace, kTraceAfterSwitch, kProbe };

  const Program& CodeAt(const Place& place) const;
  LoopNotes& NotesOf(const Place& place);
  void Run(Place& place, Mode mode, int64_t max_steps, int32_t last_index = -1);
  bool Scan(const Op& scan, Place& place, int64_t last_step);
  bool EnterLoop(Place& place, Mode mode, int64_t steps_taken);
  bool RepeatLoop(Place& place, Mode mode);
  bool SkipIfDone(Place& place);
  bool Accelerate(const Place& place);
  bool TryTrip(const Place& start, Conditions& conditions);
  bool EnterSummary(Place& place, bool may_make_it);

  const Program& program_;
  const Options& options_;
  AbstractTape& tape_;
  Residual& residual_;
  Summaries summaries_;
  // By the index of each loop. From calloc, whose large blocks cost nothing until touched.
  std::unique_ptr<LoopNotes[], decltype(&std::free)> notes_;
  std::array<LoopNotes, 256> inner_notes_ = {};
  int depth_ = 0;                // Of the accelerations under way.
  int64_t last_trial_step_ = 0;  // For them all together.
  int64_t steps_ = 0;
  int64_t general_cost_ = 0;
  uint32_t journeys_ = 0;  // Long scans, and repeats of loops that move.
};

}  // namespace bfbench::specializer
