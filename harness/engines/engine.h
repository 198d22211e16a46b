// An outside implementation of Brainfuck, run as a process.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "harness/engines/engine_spec.h"
#include "harness/runners/attempt.h"
#include "harness/system/scratch_folder.h"

namespace bfbench {

struct Job {
  std::string_view source;  // The engine gets it as it is.
  std::string_view input = {};
  int cell_bits = 8;        // For {cell_bits}.
  bool dirty_heap = false;  // Whether glibc's malloc should return memory that is not zero.
};

struct EngineAttempt : Attempt {
  std::optional<int> exit_status = {};  // Absent if it was killed.
  bool refused = false;                 // It ended with an error status, and not by a signal.
  bool threw = false;                   // That error was an exception which nothing caught.
  bool in_build = false;                // It never got as far as running.
};

class Engine {
 public:
  // Runs the set-up step.
  static absl::StatusOr<Engine> Create(EngineSpec spec);

  // The same engine, already set up, driven in another way.
  Engine With(EngineSpec spec) const { return {std::move(spec), work_}; }

  const EngineSpec& spec() const { return spec_; }
  const std::string& name() const { return spec_.name; }

  // If not, Job::cell_bits makes no difference.
  bool takes_cell_bits() const { return spec_.Uses("{cell_bits}"); }

  // Builds and runs. Of the bounds, only the timeout and the output limit apply. Fails when a
  // command cannot be started.
  absl::StatusOr<EngineAttempt> Run(const Job& job, const Bounds& bounds) const;

 private:
  Engine(EngineSpec spec, std::shared_ptr<const ScratchFolder> work)
      : spec_(std::move(spec)), work_(std::move(work)) {}

  Placeholders Folders() const;
  Surroundings Surround(bool dirty_heap) const;
  absl::StatusOr<EngineAttempt> Step(const CommandTemplate& command, const Placeholders& values,
                                     const Job& job, const Bounds& bounds,
                                     std::optional<int> good_status = 0) const;

  EngineSpec spec_;
  std::shared_ptr<const ScratchFolder> work_;
};

}  // namespace bfbench
