// `bfbench profile`: where a program spends its time, and what it needs of an implementation.

#include "harness/profile/profile.h"

#include <unistd.h>

#include <csignal>

#include "absl/strings/match.h"
#include "harness/cli/command.h"
#include "harness/cli/shared_flags.h"
#include "harness/profile/heat_map.h"
#include "harness/profile/summary.h"
#include "harness/system/console.h"
#include "harness/system/output_file.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Standard output is for the report. The program's own is dropped, unless somebody is typing its
// input and needs to see the prompts.
class ProfileStreams final : public Streams {
 public:
  explicit ProfileStreams(const std::optional<Bytes>& input)
      : input_(input ? StandardStreams(input->view()) : StandardStreams()),
        typed_(!input && isatty(STDIN_FILENO) != 0) {}

  absl::StatusOr<std::string_view> Read() override { return input_.Read(); }

  absl::Status Write(std::string_view bytes) override {
    return typed_ ? WriteAll(STDERR_FILENO, "standard error", bytes) : absl::OkStatus();
  }

 private:
  StandardStreams input_;
  bool typed_;
};

volatile std::sig_atomic_t interrupted = 0;

class ProfileCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    program_.Declare(flags, "The program. Its input is NAME.in, or else standard input");
    flags.Count("--top", "How many loops to list (default 20)", top_, 1, UINT32_MAX);
    flags.Text("--out", "FILE.html", "Also draw the source as a heat map", out_);
    flags.Switch("--overwrite", "Replace a file even if bfbench did not write it", overwrite_);
    limit_.limits = {.timeout_seconds = 60, .flush_on_signal = true};
    limit_.Declare(flags, "Stop the program and report after this long (default 60; 0 for never)");
  }

  absl::StatusOr<ExitStatus> Run() override {
    if (!out_.empty() && !absl::EndsWithIgnoreCase(out_, ".html")) {
      return absl::InvalidArgumentError("--out needs a name that ends in .html");
    }
    if (!out_.empty()) {
      BFBENCH_ASSIGN_OR_RETURN(OutputFile page, OutputFile::PlanPage(out_, overwrite_));
      page_.emplace(std::move(page));
    }
    BFBENCH_ASSIGN_OR_RETURN(const Case program, program_.Load(LoadCase));
    BFBENCH_ASSIGN_OR_RETURN(const Profile profile, Measure(program));
    if (profile.outcome.ending == Ending::kFailed)
      return absl::AbortedError(profile.outcome.message);
    BFBENCH_RETURN_IF_ERROR(Report(program, profile));
    if (profile.outcome.ending == Ending::kHalted) return ExitStatus::kFine;
    ReportError(interrupted != 0 ? "interrupted" : profile.outcome.message);
    return ExitStatus::kLimit;
  }

 private:
  absl::StatusOr<Profile> Measure(const Case& program) const {
    ProfileStreams streams(program.input);
    // The machine stops the program on Ctrl-C, then passes the signal on to this handler.
    const auto earlier = std::signal(SIGINT, [](int) { interrupted = 1; });
    absl::StatusOr<Profile> profile =
        RunProfiled(program.source(), program.dialect(), streams, limit_.limits, limit_.tape_cells);
    std::signal(SIGINT, earlier);
    return profile;
  }

  absl::Status Report(const Case& program, const Profile& profile) {
    const Source source = program.source();
    BFBENCH_ASSIGN_OR_RETURN(const LoopRemarks remarks, LoopRemarks::Of(source, program.dialect()));
    const std::vector<ProfiledLoop> hottest = HottestLoops(profile, top_);
    const Document summary = Summarise(source, program.dialect(), profile, hottest, remarks);
    BFBENCH_RETURN_IF_ERROR(PrintResult(ToText(summary)));
    if (!page_) return absl::OkStatus();
    return page_->Write(HeatMapPage(source, profile, hottest, summary));
  }

  ProgramFlags program_;
  size_t top_ = 20;
  std::string out_;
  bool overwrite_ = false;
  std::optional<OutputFile> page_;
  LimitFlags limit_;
};

}  // namespace

constexpr CommandInfo kProfileCommand = {
    .name = "profile",
    .summary = "List a program's hottest loops, and what it needs of an implementation",
    .examples =
        "bfbench profile mandelbrot.b\n"
        "echo 100 | bfbench profile --top=5 --out=heat.html digits.b",
    .make = MakeCommand<ProfileCommand>,
};

}  // namespace bfbench
