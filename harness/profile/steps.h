// The form in which the profiler runs a program.
//
// The optimiser merges and drops just what a profile must count, so this starts from one op per
// command. To stay fast, a run of one command takes one step, and so does a loop whose trips can be
// worked out exactly. `<>` and `-+` do not cancel, since an implementation that checks each command
// can fail on them.
#pragma once

#include <cstdint>
#include <vector>

#include "frontend/ir.h"

namespace bfbench {

enum class StepKind : uint8_t {
  kAdd,  // With no amount, it marks where the pointer turns round.
  kRead,
  kWrite,
  kClose,
  kHalt,
  kOpen,
  kOpenScan,     // A loop that only moves.
  kOpenCounted,  // A loop that only adds, once to each cell, and an odd amount to its own.
  kOpenSweep,    // A loop that holds one counted loop and moves, as in shifting an array.
};

// A step first moves the pointer, and then acts on the cell there. Each bracket has one, and a loop
// that takes one step still has those of its body after it.
struct Step {
  StepKind kind;
  bool wrapped = false;  // Whether it took a cell past either end of its range.
  int32_t move = 0;
  int32_t amount = 0;  // What kAdd adds; for a bracket, the distance to its partner.
  uint32_t source = 0;
  uint64_t count = 0;           // Times executed, for every kind but kAdd. Stops at its maximum.
  uint64_t trips_per_unit = 0;  // For kOpenCounted: its trips are its cell times this, wrapped.

  bool opens() const { return kind >= StepKind::kOpen; }
  Step* partner() { return this + amount; }
};

// `parsed` has one op per command. The last step is kHalt.
std::vector<Step> ToSteps(const Program& parsed);

}  // namespace bfbench
