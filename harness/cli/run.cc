// `bfbench run`: one program, on standard input and output.

#include <optional>

#include "absl/strings/str_cat.h"
#include "backends/registry.h"
#include "backends/system/interrupt.h"
#include "backends/watch/strict.h"
#include "harness/cli/command.h"
#include "harness/cli/shared_flags.h"
#include "harness/runners/whereabouts.h"
#include "harness/system/status_macros.h"
#include "harness/system/usage.h"
#include "platform/platform.h"

namespace bfbench {
namespace {

// A smaller program seldom allocates enough to repay a huge page.
constexpr size_t kLargeSource = 16 << 10;

absl::StatusOr<ExitStatus> ReportLimit(const std::string& message) {
  LosePatience();  // Standard error may be the same blocked pipe as standard output.
  ReportError(message);
  return ExitStatus::kLimit;
}

// `locate` gives the message of a limit, with its place.
absl::StatusOr<ExitStatus> Conclude(const Outcome& outcome,
                                    absl::FunctionRef<std::string()> locate) {
  switch (outcome.ending) {
    case Ending::kHalted:
    case Ending::kOutputClosed: return ExitStatus::kFine;
    case Ending::kFailed: return absl::AbortedError(outcome.message);
    default: return ReportLimit(locate());
  }
}

class RunCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    program_.Declare(flags);
    flags.Parsed("--backend", "NAME", "The backend (default: the fastest)", backend_, ParseBackend);
    flags.Switch("--strict", "Stop where the program leaves 30,000 cells or a cell wraps", strict_);
    compile_.Declare(flags);
    limit_.Declare(flags);
    flags.Switch("--perf-map", "Name native code by source loop for perf, in /tmp/perf-PID.map",
                 perf_map_);
  }

  absl::StatusOr<ExitStatus> Run() override {
    BFBENCH_RETURN_IF_ERROR(CheckChoiceOfPasses(compile_.level.has_value(), compile_.passes));
    if (strict_ && (backend_ != nullptr || compile_.level || compile_.passes ||
                    limit_.tape_cells != kDefaultTapeCells)) {
      return absl::InvalidArgumentError(
          "--strict has an interpreter and a tape of its own, so it takes no --backend, --opt, "
          "--passes or --tape-cells");
    }
    BFBENCH_ASSIGN_OR_RETURN(const Case program, program_.Load(strict_ ? LoadCopy : LoadProgram));
    if (program.text.view().size() >= kLargeSource) platform::PreferHugePagesForHeap();
    StandardStreams streams =
        program.input ? StandardStreams(program.input->view()) : StandardStreams();
    limit_.limits.flush_on_signal = true;
    return strict_ ? RunStrict(program, streams) : RunOnBackend(program, streams);
  }

 private:
  // The source is quoted long after it has been read.
  static absl::StatusOr<Case> LoadCopy(const std::string& path, const Overrides& overrides) {
    BFBENCH_ASSIGN_OR_RETURN(Case program, LoadProgram(path, overrides));
    program.text = Bytes(std::string(program.text.view()));
    return program;
  }

  absl::StatusOr<ExitStatus> RunStrict(const Case& program, Streams& streams) const {
    const Source source = program.source();
    BFBENCH_ASSIGN_OR_RETURN(const StrictOutcome end,
                             RunStrictly(source, program.dialect(), streams, limit_.limits));
    if (!end.violation.empty()) {
      return ReportLimit(Diagnostic(source, end.source, "strict: " + end.violation) + "\n  " +
                         end.cells);
    }
    return Conclude(end.outcome, [&] { return AtLoop(source, end.source, end.outcome.message); });
  }

  absl::StatusOr<ExitStatus> RunOnBackend(const Case& program, Streams& standard) const {
    const Backend& backend = backend_ != nullptr ? *backend_ : FastestBackend();
    Options options = compile_.For(backend, program.dialect());
    std::optional<LineIndex> lines;
    if (perf_map_) options.perf_map = &lines.emplace(program.text.view());
    Limits limits = limit_.limits;
    options.max_wait_seconds = limits.timeout_seconds;
    const uint64_t start_ns = NowNs();
    const Prepared executable = Compile(backend, program.source(), options);
    if (absl::IsDeadlineExceeded(executable.status())) {
      return ReportLimit(absl::StrCat("time limit: ", executable.status().message(),
                                      "; --timeout raises the limit"));
    }
    BFBENCH_RETURN_IF_ERROR(executable.status());
    limits.seconds_spent = Seconds(NowNs() - start_ns);
    limits.trace_stack = true;

    RecordingStreams streams(standard);
    const Outcome outcome = Execute(**executable, streams, limits, limit_.tape_cells);
    return Conclude(outcome, [&] {
      return Locate({program.source(), backend, options, **executable, streams, limits,
                     limit_.tape_cells, Seconds(NowNs() - start_ns) - limits.seconds_spent},
                    outcome);
    });
  }

  ProgramFlags program_;
  const Backend* backend_ = nullptr;
  bool strict_ = false;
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
        "bfbench run --strict mine.b\n"
        "bfbench run --bang-input -e ',+.,+.!HA'",
    .make = MakeCommand<RunCommand>,
};

}  // namespace bfbench
