// Finds out which Brainfuck an engine speaks, by giving it small programs.
//
// A probe never turns a bug into a dialect. An answer has to fit one known choice, and a second
// program that gets there another way has to confirm it. Anything else is a flaw.
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "harness/engines/dialect.h"
#include "harness/engines/engine.h"

namespace bfbench {

// `cell_bits` is what {cell_bits} is given. Each of some thirty runs gets `timeout_seconds`.
absl::StatusOr<EngineDialect> ProbeDialect(const Engine& engine, int cell_bits,
                                           double timeout_seconds);

// Whether there are blank cells all the way to cell `last`, which is negative for the left.
absl::StatusOr<bool> ProbeReach(const Engine& engine, const EngineDialect& dialect, int cell_bits,
                                int64_t last, double timeout_seconds);

}  // namespace bfbench
