// A program's way from source to machine code, with the passes switched on one after another.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backends/backend.h"
#include "harness/explain/linked_lines.h"
#include "harness/profile/replayed_streams.h"

namespace bfbench {

// A page holds the program once for each pass, and a browser has to lay it out.
inline constexpr size_t kMaxExplainedBytes = size_t{128} << 10;

struct LoopNote {
  uint32_t source;  // The position of its `[`.
  std::string text;
};

struct PassStep {
  std::string_view name;
  std::string_view summary;
  Program program;
  LinkedLines diff = {};  // Of the IR, against the step before.
  std::vector<LoopNote> made = {};
  std::vector<LoopNote> declined = {};
  std::vector<std::string> rewrites = {};  // Beyond the step before's, as in "dead-store: 3".
  std::optional<uint64_t> ops_executed = {};
  std::string why_uncounted = {};

  size_t CountLines(Change change) const;
  bool is_idle() const { return CountLines(Change::kKept) == diff.size(); }
};

struct Walkthrough {
  std::vector<uint32_t> commands;  // Their positions, in order.
  std::vector<PassStep> steps;     // The parser's, and then one for each pass.
  LinkedLines lir;
  LinkedLines assembly;
};

// For the dialect, the CPU and the vectors of `options`. Fails as Parse does, and for a source of
// more than kMaxExplainedBytes.
absl::StatusOr<Walkthrough> WalkThrough(const Source& source, Options options);

// Runs each step's IR within the limits, the last first. Once a count is cut short the earlier
// steps, which have more to do, are not tried.
void CountExecutedOps(std::vector<PassStep>& steps, ReplayedStreams& streams, const Limits& limits,
                      uint64_t tape_cells);

}  // namespace bfbench
