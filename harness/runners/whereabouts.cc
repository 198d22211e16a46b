#include "harness/runners/whereabouts.h"

#include <algorithm>

#include "frontend/passes/pipeline.h"
#include "harness/system/isolate.h"

namespace bfbench {
namespace {

// A replay must not make nonsense of --timeout.
constexpr double kLongestReplayOfTimeout = 0.5;
constexpr double kSpareSeconds = 1;
// For the other limits. Enough for a runaway pointer to cross the usual tape many times over.
constexpr double kShortestPatience = 10;

std::string Search(const StoppedRun& run, const Outcome& outcome) {
  for (const void* address : outcome.stack) {
    if (const std::optional<uint32_t> position = run.executable.SourceAt(address)) {
      return AtLoop(run.source, *position, outcome.message);
    }
  }
  Dialect dialect = run.options.dialect;
  dialect.debug_hash = false;
  const absl::StatusOr<Program> program =
      Translate(run.source, dialect, {run.options.passes.Without(run.backend.deferred_passes)});
  if (!program.ok()) return outcome.message;
  const bool timed_out = outcome.ending == Ending::kTimeout;
  const Limits limits = {run.limits.reads_past_end,
                         timed_out ? std::clamp(run.seconds, 0.1, kLongestReplayOfTimeout) : 0};
  const std::optional<uint32_t> position =
      Replay(*program, run.streams, outcome.ending, limits, run.tape_cells);
  if (!position) return outcome.message;
  return AtLoop(run.source, *position,
                outcome.message + (timed_out ? " (the place is from a short replay)" : ""));
}

}  // namespace

std::string Locate(const StoppedRun& run, const Outcome& outcome) {
  double patience = std::max(kShortestPatience, 2 * run.seconds);
  if (run.limits.timeout_seconds > 0) {
    const double left = run.limits.timeout_seconds - run.limits.seconds_spent - run.seconds;
    patience = std::min(patience, std::max(left, 0.0) + kLongestReplayOfTimeout + kSpareSeconds);
  }
  // In a child, which also keeps a mapped source that has since been cut short from doing harm.
  const absl::StatusOr<Isolated> child = Isolate([&] { return Search(run, outcome); }, patience);
  return child.ok() && child->fate == Isolated::Fate::kReturned ? child->reply : outcome.message;
}

std::string AtLoop(const Source& source, uint32_t position, const std::string& message) {
  const auto start = static_cast<int64_t>(source.text.size() - SkipShebang(source.text).size());
  int closed = 0;
  for (int64_t at = position; at >= start; --at) {
    if (source.text[at] == ']' && at != position) ++closed;
    if (source.text[at] == '[' && closed-- == 0) return Diagnostic(source, at, message);
  }
  return Diagnostic(source, position, message);
}

}  // namespace bfbench
