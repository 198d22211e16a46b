#include "harness/engines/engine.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "harness/runners/program_copy.h"
#include "harness/system/process.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

constexpr double kSetupSeconds = 600;

Usage InSequence(const Usage& first, const Usage& second) {
  Usage both = {first.wall_ns + second.wall_ns, first.cpu_ns + second.cpu_ns,
                std::max(first.peak_memory_bytes, second.peak_memory_bytes)};
  for (size_t index = 0; index < both.counts.size(); ++index) {
    if (first.counts[index] && second.counts[index]) {
      both.counts[index] = *first.counts[index] + *second.counts[index];
    }
  }
  return both;
}

}  // namespace

absl::StatusOr<Engine> Engine::Create(EngineSpec spec) {
  BFBENCH_ASSIGN_OR_RETURN(ScratchFolder work, ScratchFolder::Create());
  Engine engine(std::move(spec), std::move(work));
  if (engine.spec_.setup.empty()) return engine;
  BFBENCH_ASSIGN_OR_RETURN(const Attempt setup,
                           engine.Step(engine.spec_.setup, {}, "", {kSetupSeconds}));
  if (setup.halted()) return engine;
  return absl::FailedPreconditionError(
      absl::StrCat("engine ", engine.name(), ": the set-up ", setup.message));
}

absl::StatusOr<Attempt> Engine::Run(std::string_view text, std::string_view input, int cell_bits,
                                    const Bounds& bounds) const {
  BFBENCH_ASSIGN_OR_RETURN(const ProgramCopy copy, CopyProgram(text));
  const Placeholders values = {{"{file}", copy.file},
                               {"{out}", copy.folder.path() / "program"},
                               {"{cell_bits}", absl::StrCat(cell_bits)}};
  if (spec_.build.empty()) return Step(spec_.run, values, input, bounds);

  BFBENCH_ASSIGN_OR_RETURN(const Attempt build,
                           Step(spec_.build, values, "", {bounds.timeout_seconds}));
  if (!build.halted()) return Attempt{build.end, "the build " + build.message};
  BFBENCH_ASSIGN_OR_RETURN(Attempt run, Step(spec_.run, values, input, bounds));
  run.prepare_ns = build.usage.wall_ns;
  run.usage = InSequence(build.usage, run.usage);
  return run;
}

absl::StatusOr<Attempt> Engine::Step(const CommandTemplate& command, Placeholders values,
                                     std::string_view input, const Bounds& bounds) const {
  values.insert(values.end(), {{"{here}", spec_.here}, {"{work}", work_.path()}});
  absl::StatusOr<ProcessResult> process =
      RunProcess(command.Fill(values), input, bounds.timeout_seconds, bounds.max_output);
  if (process.ok()) return ToAttempt(*std::move(process), bounds);
  return absl::Status(process.status().code(),
                      absl::StrCat("engine ", name(), ": ", process.status().message()));
}

}  // namespace bfbench
