// Finds out which Brainfuck an engine speaks, by giving it small programs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "frontend/dialect.h"
#include "harness/engines/engine.h"

namespace bfbench {

// Tapes are probed up to this many cells on each side.
inline constexpr int64_t kLongestProbedTape = 250'000;

// Where an engine's answer makes no sense, the usual choice stands. That way a fault shows up as a
// failed program, instead of being excused as a dialect.
struct EngineDialect {
  // What became of the simplest of programs, if the engine failed it. Nothing else was then probed.
  std::optional<std::string> failure;

  int cell_bits = 8;
  bool wraps = true;  // If not, cells are only known to hold every value of that width.
  std::optional<EofRule> eof = EofRule::kZero;  // Absent when it follows none of the rules.
  int64_t cells_left = 0;                       // At least this many beside the first cell.
  int64_t cells_right = 29'999;
  bool raw_input = true;  // If not, only plain text is known to pass unchanged.
  bool raw_output = true;

  // Whether the pointer may go this far. The two sides of a short tape may be one ring.
  bool Holds(int64_t leftmost, int64_t rightmost) const;
};

// Printable ASCII and line feeds.
bool IsPlainText(std::string_view bytes);

// Such as "8-bit cells, eof=zero, at least 30000 cells and none to the left, raw bytes".
std::string Describe(const EngineDialect& dialect);

// `cell_bits` is what {cell_bits} is given. Each of some twenty runs gets `timeout_seconds`.
absl::StatusOr<EngineDialect> ProbeDialect(const Engine& engine, int cell_bits,
                                           double timeout_seconds);

// Whether there are blank cells all the way to cell `last`, which is negative for the left.
absl::StatusOr<bool> ProbeTape(const Engine& engine, int cell_bits, int64_t last,
                               double timeout_seconds);

}  // namespace bfbench
