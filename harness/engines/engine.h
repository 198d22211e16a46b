// An outside implementation of Brainfuck, run as a process.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "harness/engines/engine_spec.h"
#include "harness/runners/attempt.h"
#include "harness/system/scratch_folder.h"

namespace bfbench {

class Engine {
 public:
  // Runs the set-up step.
  static absl::StatusOr<Engine> Create(EngineSpec spec);

  const std::string& name() const { return spec_.name; }

  // If not, the `cell_bits` of Run makes no difference.
  bool takes_cell_bits() const { return spec_.Uses("{cell_bits}"); }

  // Builds and runs a copy of `text` that holds only commands. Of the bounds, only the timeout and
  // the output limit apply. Fails when a command cannot be started. Forked copies of this process
  // may call it at the same time.
  absl::StatusOr<Attempt> Run(std::string_view text, std::string_view input, int cell_bits,
                              const Bounds& bounds) const;

 private:
  Engine(EngineSpec spec, ScratchFolder work) : spec_(std::move(spec)), work_(std::move(work)) {}

  absl::StatusOr<Attempt> Step(const CommandTemplate& command, Placeholders values,
                               std::string_view input, const Bounds& bounds) const;

  EngineSpec spec_;
  ScratchFolder work_;
};

}  // namespace bfbench
