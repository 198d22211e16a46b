// Tells which loop a run was in when a limit stopped it.
#pragma once

#include <string>

#include "backends/backend.h"
#include "backends/watch/replay.h"

namespace bfbench {

struct StoppedRun {
  Source source;
  const Backend& backend;
  const Options& options;
  const Executable& executable;
  const RecordingStreams& streams;
  const Limits& limits;
  uint64_t tape_cells;
  double seconds;  // That it ran for.
};

// The outcome's message as a diagnostic at the loop, or as it is if the loop cannot be found soon.
std::string Locate(const StoppedRun& run, const Outcome& outcome);

// `message` as a diagnostic at the innermost loop that holds `position`, or else at `position`.
std::string AtLoop(const Source& source, uint32_t position, const std::string& message);

}  // namespace bfbench
