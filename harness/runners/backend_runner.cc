#include "harness/runners/backend_runner.h"

#include "absl/strings/str_cat.h"
#include "harness/corpus/names.h"
#include "harness/runners/in_process.h"
#include "harness/runners/program_copy.h"
#include "harness/system/installation.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

RunnerIdentity Identify(const Backend& backend, int level, PassSet passes, Measured measured,
                        std::string pass_on) {
  RunnerIdentity identity{
      .name = std::string(backend.name), .opt_level = level, .measured = measured};
  if (backend.deferred_passes == PassSet()) identity.fixed_passes = passes;
  identity.pass_on = std::move(pass_on);
  if (level != backend.default_level) absl::StrAppend(&identity.label, " --opt=", level);
  if (const PassSet off = PassSet::Level(level).Without(passes); off != PassSet()) {
    identity.pass_off = Name(off);
    absl::StrAppend(&identity.label, " --disable=", identity.pass_off);
  }
  return identity;
}

}  // namespace

BackendRunner::BackendRunner(const Backend& backend, int level, const Options& options,
                             Measured measured, std::string pass_on)
    : Runner(Identify(backend, level, options.passes, measured, std::move(pass_on))),
      backend_(backend),
      options_(options) {}

absl::StatusOr<Attempt> BackendRunner::Try(const Case& program, const Bounds& bounds,
                                           Purpose purpose) {
  if (purpose == Purpose::kTiming && identity().measured == Measured::kWholeProcess) {
    return RunAsProcess(program, bounds);
  }
  return RunInProcess(backend_, options_, program, bounds, purpose);
}

absl::StatusOr<Attempt> BackendRunner::RunAsProcess(const Case& program,
                                                    const Bounds& bounds) const {
  BFBENCH_ASSIGN_OR_RETURN(const ProgramCopy copy, CopyProgram(program.text.view()));
  const std::vector<std::string> command = {
      LauncherPath(),
      "run",
      "--backend=" + identity().name,
      "--passes=" + Name(options_.passes),
      "--vectors=" + std::string(kVectorsNames[static_cast<int>(options_.vectors)]),
      absl::StrCat("--warm-up=", options_.warm_up),
      absl::StrCat("--registers=", options_.registers),
      absl::StrCat("--cell-bits=", program.dialect().cell_bits),
      "--eof=" + Name(program.dialect().eof),
      absl::StrCat("--tape-cells=", bounds.tape_cells),
      absl::StrCat("--eof-reads=", bounds.reads_past_end),
      copy.file};
  BFBENCH_ASSIGN_OR_RETURN(
      ProcessResult process,
      RunProcess(command, program.input_bytes(), bounds.timeout_seconds, bounds.max_output));
  return ToAttempt(std::move(process), bounds);
}

}  // namespace bfbench
