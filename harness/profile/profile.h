// What a program did when it ran, in terms of its source. See docs/profile.md.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/runtime/machine.h"
#include "frontend/source.h"

namespace bfbench {

// Work is counted in commands, as an interpreter with a jump table executes them. The counts are
// real numbers because a loop on a 64-bit cell can make 2^64 trips; they are exact up to 2^53.
struct ProfiledLoop {
  uint32_t open;  // The positions of its brackets.
  uint32_t close = 0;
  uint64_t entries = 0;  // Times that control came to it, also to find its cell zero.
  uint64_t trips = 0;    // Finished ones.
  double own_work = 0;   // Apart from the loops in it.
  double total_work = 0;
};

// The source from the end of the last stretch up to and including a bracket, or to its end.
struct Stretch {
  uint32_t end;
  uint64_t times_run;
};

struct Profile {
  Outcome outcome;
  double work = 0;
  std::vector<ProfiledLoop> loops = {};  // In the order of the source.
  std::vector<Stretch> stretches = {};

  // In cells from the start.
  int64_t leftmost = 0;
  int64_t rightmost = 0;
  uint64_t reads_past_end = 0;
  uint64_t bytes_written = 0;
  bool writes_wide = false;  // Whether `.` met a value that is more than a byte.
  // Runs of + or of - that took a cell past either end of its range, and the first to do so.
  size_t wrapping_places = 0;
  std::optional<uint32_t> first_wrap = {};
};

// A run that a limit stops still has a profile. Fails as Parse does, or for want of a tape.
//
// `max_steps` is a timeout that always falls at the same place in a program. A step is a
// nanosecond or two of the profiler's own work, and stands for at least one command.
absl::StatusOr<Profile> RunProfiled(const Source& source, const Dialect& dialect, Streams& streams,
                                    const Limits& limits = {},
                                    uint64_t tape_cells = kDefaultTapeCells,
                                    int64_t max_steps = INT64_MAX);

}  // namespace bfbench
