// One run of one program, by a backend or by an outside engine.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "backends/runtime/machine.h"
#include "harness/corpus/case.h"
#include "harness/system/process.h"
#include "harness/system/usage.h"

namespace bfbench {

// What a run may use.
struct Bounds {
  double timeout_seconds = 0;  // 0 for none. Preparing counts too.
  uint64_t tape_cells = kDefaultTapeCells;
  uint64_t reads_past_end = Limits().reads_past_end;
  size_t max_output = kMaxDataBytes;
};

// What two backends must agree on besides their output.
struct FinalState {
  int64_t pointer = 0;
  uint64_t bytes_read = 0;
  uint64_t tape_hash = 0;
};

struct Attempt {
  enum class End {
    kHalted,
    kRejected,  // As a syntax error.
    kTapeLimit,
    kReadLimit,
    kFlooded,  // Past Bounds::max_output.
    kTimeout,
    kCrashed,
    kUnsupported,  // It was not run.
  };

  End end = End::kHalted;
  std::string message = {};  // Why it did not halt.
  std::string output = {};
  std::optional<FinalState> state = {};
  Usage usage = {};
  std::optional<uint64_t> prepare_ns = {};  // The part of the wall time before the program started.

  bool halted() const { return end == End::kHalted; }
};

// Any exit status but 0 is a crash.
Attempt ToAttempt(ProcessResult process, const Bounds& bounds);

}  // namespace bfbench
