// `bfbench run`: one program, on standard input and output.

#include <chrono>
#include <optional>

#include "absl/strings/str_cat.h"
#include "backends/registry.h"
#include "backends/system/interrupt.h"
#include "harness/cli/command.h"
#include "harness/cli/shared_flags.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

absl::StatusOr<ExitStatus> Conclude(const Outcome& outcome) {
  switch (outcome.ending) {
    case Ending::kHalted:
    case Ending::kOutputClosed: return ExitStatus::kFine;
    case Ending::kFailed: return absl::AbortedError(outcome.message);
    default:
      LosePatience();  // Standard error may be the same blocked pipe as standard output.
      ReportError(outcome.message);
      return ExitStatus::kLimit;
  }
}

class RunCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    program_.Declare(flags);
    flags.Parsed("--backend", "NAME", "The backend (default: the fastest)", backend_, ParseBackend);
    compile_.Declare(flags);
    limit_.Declare(flags);
    flags.Switch("--perf-map", "Name native code by source loop for perf, in /tmp/perf-PID.map",
                 perf_map_);
  }

  absl::StatusOr<ExitStatus> Run() override {
    BFBENCH_RETURN_IF_ERROR(CheckChoiceOfPasses(compile_.level.has_value(), compile_.passes));
    BFBENCH_ASSIGN_OR_RETURN(const Case program, program_.Load());
    Options options = compile_.For(*backend_, program.dialect());
    std::optional<LineIndex> lines;
    if (perf_map_) options.perf_map = &lines.emplace(program.text.view());
    options.max_wait_seconds = limit_.limits.timeout_seconds;
    const auto start = std::chrono::steady_clock::now();
    const Prepared executable = Compile(*backend_, program.source(), options);
    if (absl::IsDeadlineExceeded(executable.status())) {
      return Conclude({Ending::kTimeout, absl::StrCat("time limit: ", executable.status().message(),
                                                      "; --timeout raises the limit")});
    }
    BFBENCH_RETURN_IF_ERROR(executable.status());
    limit_.limits.seconds_spent =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    StandardStreams streams =
        program.input ? StandardStreams(program.input->view()) : StandardStreams();
    limit_.limits.flush_on_signal = true;
    return Conclude(Execute(**executable, streams, limit_.limits, limit_.tape_cells));
  }

 private:
  ProgramFlags program_;
  const Backend* backend_ = &FastestBackend();
  CompileFlags compile_;
  LimitFlags limit_;
  bool perf_map_ = false;
};

}  // namespace

constexpr CommandInfo kRunCommand = {
    .name = "run",
    .summary = "Run one program, on standard input and output",
    .examples =
        "bfbench run hello.b\n"
        "echo 100 | bfbench run --cell-bits=16 digits.b\n"
        "bfbench run --bang-input -e ',+.,+.!HA'",
    .make = MakeCommand<RunCommand>,
};

}  // namespace bfbench
