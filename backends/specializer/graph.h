// The specialised program: a graph that grows as the run takes new ways through it.
#pragma once

#include <vector>

#include "backends/specializer/evaluator.h"

namespace bfbench::specializer {

using VersionId = int32_t;
using TraceId = int32_t;
inline constexpr int32_t kNone = -1;

// A switch has an outcome for each value below this, and one for all the rest.
inline constexpr uint64_t kSwitchCases = 256;

// A cell that is unknown, but always holds a switch's tested value plus `excess`.
struct Alias {
  const AbstractCell* cell;
  uint64_t excess;
};

// A place in the program, with the pointer and a state of the abstract tape. While a run is here,
// the real tape has the value of every cell that the state does not know, and of no other.
struct Version {
  enum class Kind : uint8_t {
    kJump,    // One outcome.
    kBranch,  // Outcome 0 if the tested cell has the test's value, and else 1.
    kSwitch,  // The value of the tested cell is the outcome.
    kEnd,     // Of the program.
  };

  Kind kind;
  bool is_loop_head;
  int32_t entry = kNone;  // Of the native code.
  Test test = {};
  absl::InlinedVector<TraceId, 2> traces = {};  // By outcome; kNone for one not yet seen.
  Place place;
  std::vector<Fact> facts = {};
  std::vector<Alias> aliases = {};

  size_t OutcomeFor(uint64_t tested) const {
    return kind == Kind::kBranch   ? tested != test.value
           : kind == Kind::kSwitch ? std::min(tested, kSwitchCases)
                                   : 0;
  }
};

// The way from one outcome of a version to the next version. Its code addresses cells from the
// tape's origin.
struct Trace {
  VersionId from;
  VersionId to;
  uint32_t outcome;
  int32_t value_count;
  std::vector<lir::Instruction> code;
  std::vector<int32_t> discarded;  // Cells that it takes off the real tape.
  int64_t general_cost;            // What general native code would spend, in instructions.
  uint64_t runs = 0;               // In the interpreter.
  bool is_compiled = false;
};

struct Graph {
  std::vector<Version> versions;
  std::vector<Trace> traces;
  std::vector<ByteTable> tables;

  void ForgetNativeCode() {
    for (Version& version : versions) version.entry = kNone;
    for (Trace& trace : traces) trace.is_compiled = false;
  }
};

}  // namespace bfbench::specializer
