// The interface that every backend implements, and the two calls that drive one: Compile, then
// Execute.
#pragma once

#include <array>
#include <atomic>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "backends/journal.h"
#include "backends/runtime/cpu.h"
#include "backends/runtime/machine.h"
#include "backends/runtime/vectors.h"
#include "frontend/ir.h"
#include "frontend/passes/context.h"
#include "frontend/source.h"

namespace bfbench {

struct Options {
  Dialect dialect;
  PassSet passes = PassSet::Level(kMaxOptLevel);
  Vectors vectors = WidestVectors();

  // Scales how much a loop must run before `tiered` compiles it. The fuzzer lowers it so that small
  // programs reach native code; at 0 every loop is compiled when first reached.
  double warm_up = 1;

  // The CPU that native code is for. Code for another than the host can only be listed.
  Cpu cpu = kHostCpu;

  // The most registers that native code keeps values in. The fuzzer lowers it to provoke spills.
  int registers = std::numeric_limits<int>::max();

  // Whether the JIT verifies each stage and proves each register allocation.
#ifdef NDEBUG
  bool checks_code = false;
#else
  bool checks_code = true;
#endif

  // When not 0, a backend that waits for an outside program gives up after this many seconds, with
  // kDeadlineExceeded.
  double max_wait_seconds = 0;

  // When set, native code is named by source loop in /tmp/perf-PID.map. Outlives the Executable.
  const LineIndex* perf_map = nullptr;

  // When set, counts the rewrites that fire. Outlives the Executable.
  RewriteCounts* rewrites = nullptr;

  // When set, `tiered` reports here. Outlives the Executable.
  Journal* journal = nullptr;

  PassContext context() const { return {passes, rewrites}; }
};

// A program made ready by one backend. Any number of threads may Execute it at once.
class Executable {
 public:
  explicit Executable(const Program& program) : dialect_(program.dialect), reach_(program.reach) {}
  virtual ~Executable() { delete clone_.load(); }

  // Runs from the tape's origin until the program halts, and returns the final pointer.
  virtual void* Run(Machine& machine) = 0;

  // A backend whose Run changes the object returns a fresh one for the same program, which takes a
  // run that overlaps another. It is called during a run, so it reads only what Run leaves alone.
  virtual std::unique_ptr<Executable> Clone() const { return nullptr; }

  // A source position in the loop whose generated code holds `address`, if there is one.
  virtual std::optional<uint32_t> SourceAt(const void* /*address*/) const { return std::nullopt; }

  const Dialect& dialect() const { return dialect_; }
  uint32_t reach() const { return reach_; }

 private:
  friend Outcome Execute(Executable& executable, Tape& tape, Streams& streams,
                         const Limits& limits);

  // The first of this and its clones that is idle, now marked as busy. Null if runs may share this.
  Executable* Borrow();

  Dialect dialect_;
  uint32_t reach_;
  std::atomic<bool> is_busy_ = false;
  std::atomic<Executable*> clone_ = nullptr;  // Owned.
};

using Prepared = absl::StatusOr<std::unique_ptr<Executable>>;

// For `dump`: what a backend makes of a program at one stage, tied to source places.
struct Listing {
  std::string_view stage = {};
  absl::StatusOr<std::string> (*print)(const Program& program, const Options& options,
                                       const LineIndex& lines) = nullptr;
};

struct Backend {
  std::string_view name;
  std::string_view technique;
  int default_level;
  Prepared (*prepare)(Program program, const Options& options);

  // Why it cannot work on this machine, or OK.
  absl::Status (*availability)() = absl::OkStatus;
  // Such a backend is no part of `all`.
  bool needs_outside_program = false;
  // Whether Options::vectors makes a difference.
  bool uses_vectors = false;
  // Passes that the backend runs itself, on hot loops only, instead of getting them done up front.
  PassSet deferred_passes = {};

  std::array<Listing, 2> listings = {};
};

// Why the backend or the vectors are not available on this machine, or OK.
absl::Status CanCompile(const Backend& backend, const Options& options);

// From source text to something that can run: all that `prepare_ns` times. Fails as CanCompile or
// Parse does.
Prepared Compile(const Backend& backend, const Source& source, const Options& options);

// Runs on a blank tape that the caller keeps, to look at or to use again.
Outcome Execute(Executable& executable, Tape& tape, Streams& streams, const Limits& limits = {});

// Runs on a tape of its own.
Outcome Execute(Executable& executable, Streams& streams, const Limits& limits = {},
                uint64_t tape_cells = kDefaultTapeCells);

}  // namespace bfbench
