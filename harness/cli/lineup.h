// The programs and the runners that the main command and `check` are asked to put together.
#pragma once

#include <string>
#include <vector>

#include "harness/cli/shared_flags.h"
#include "harness/engines/engine_spec.h"
#include "harness/gate/gate.h"
#include "harness/profile/survey.h"
#include "harness/runners/runner.h"

namespace bfbench {

class Lineup {
 public:
  // With kEnginesToo, --cell-bits and --eof are declarations that every engine is held to.
  enum class DialectOf { kPrograms, kEnginesToo };

  void Declare(Flags& flags, std::string_view paths_help, DialectOf scope = DialectOf::kPrograms);

  // Each is well-formed or meant not to be, and has an expected output if the reference interpreter
  // can supply one.
  absl::StatusOr<std::vector<Case>> LoadPrograms(const std::string& default_folder) const;

  // Backends, then engines. The surveyor outlives them.
  absl::StatusOr<Runners> MakeRunners(Surveyor& surveyor) const;

  // With engines and no --size, gives the bundled benchmarks the largest size that the slowest
  // runner can finish, and says which. `gate` has a record for each runner.
  absl::Status FitSize(std::vector<Case>& programs, const Runners& runners,
                       std::span<const GateRecord> gate) const;

  // For the programs that were asked for.
  Bounds bounds() const;
  // For the probes, which are tiny.
  Bounds quick_bounds() const;

  // As quick, unless --timeout was raised for a slow engine.
  Bounds gate_bounds() const;

 private:
  static constexpr double kDefaultTimeoutSeconds = 30;

  void DeclareDialectOfEngines(Flags& flags);
  void AddBackend(const Backend& backend, int level, Runners& runners) const;

  std::vector<std::string> paths_;
  std::optional<std::vector<const Backend*>> backends_;
  std::optional<Size> size_;
  std::vector<int> levels_;
  bool ablate_ = false;
  bool cumulative_ = false;
  std::vector<EngineSpec> engines_;
  Overrides overrides_;
  DeclaredDialect of_all_engines_;
  CompileFlags compile_;
  LimitFlags limit_ = {.limits = {.timeout_seconds = kDefaultTimeoutSeconds}};
};

}  // namespace bfbench
