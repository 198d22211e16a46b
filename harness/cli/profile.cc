// `bfbench profile`: where a program spends its time, and what it needs of an implementation.

#include "harness/profile/profile.h"

#include <algorithm>
#include <csignal>
#include <iterator>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "harness/cli/command.h"
#include "harness/cli/shared_flags.h"
#include "harness/profile/heat_map.h"
#include "harness/profile/replayed_streams.h"
#include "harness/profile/summary.h"
#include "harness/profile/time_summary.h"
#include "harness/system/console.h"
#include "harness/system/output_file.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Counting every command is up to hundreds of times slower than `run`. This is enough to count most
// programs to their end, and little enough to wait for.
constexpr double kDefaultCountSeconds = 10;

volatile std::sig_atomic_t interrupted = 0;

class ProfileCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    program_.Declare(flags, "The program. Its input is NAME.in, or else standard input");
    flags.Count("--top", "How many loops to list (default 20)", top_, 1, UINT32_MAX);
    flags.Text("--out", "FILE.html", "Also draw the source as a heat map", out_);
    flags.Switch("--overwrite", "Replace a file even if bfbench did not write it", overwrite_);
    flags.Parsed("--count-for", "SECONDS",
                 "Stop counting commands after this long (default 10; 0 for never)", count_seconds_,
                 ParseAmount);
    limit_.limits = {.timeout_seconds = 60, .flush_on_signal = true};
    limit_.Declare(flags, "Stop each of the two runs after this long (default 60; 0 for never)");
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
    BFBENCH_ASSIGN_OR_RETURN(const Measurement measured, Measure(program));
    const Outcome& outcome = measured.time ? measured.time->outcome : measured.counts.outcome;
    if (outcome.ending == Ending::kFailed) return absl::AbortedError(outcome.message);
    BFBENCH_RETURN_IF_ERROR(Report(program, measured));
    if (outcome.ending == Ending::kHalted) return ExitStatus::kFine;
    ReportError(interrupted != 0 ? "interrupted" : outcome.message);
    return ExitStatus::kLimit;
  }

 private:
  struct Measurement {
    Profile counts;
    std::optional<TimeProfile> time = {};
  };

  // Runs the program to count its commands, and then again to sample its time.
  absl::StatusOr<Measurement> Measure(const Case& program) const {
    ReplayedStreams streams(program.input ? std::optional(program.input_bytes()) : std::nullopt);
    // The machine stops the program on Ctrl-C, then passes the signal on to this handler.
    const auto earlier = std::signal(SIGINT, [](int) { interrupted = 1; });
    const absl::Cleanup restore = [earlier] { std::signal(SIGINT, earlier); };

    Limits counting = limit_.limits;
    // Somebody who types the input takes time that is not the count's.
    if (count_seconds_ > 0 && !streams.is_typed() &&
        (counting.timeout_seconds == 0 || count_seconds_ < counting.timeout_seconds)) {
      counting.timeout_seconds = count_seconds_;
    }
    BFBENCH_ASSIGN_OR_RETURN(Profile counts, RunProfiled(program.source(), program.dialect(),
                                                         streams, counting, limit_.tape_cells));
    Measurement measured = {std::move(counts)};
    if (interrupted != 0 || measured.counts.outcome.ending == Ending::kFailed ||
        !streams.Rewind()) {
      return measured;
    }
    BFBENCH_ASSIGN_OR_RETURN(measured.time,
                             RunSampled(program.source(), program.dialect(), measured.counts.loops,
                                        streams, limit_.limits, limit_.tape_cells));
    if (measured.time->loops.size() > top_) measured.time->loops.resize(top_);
    return measured;
  }

  absl::Status Report(const Case& program, const Measurement& measured) {
    const Source source = program.source();
    BFBENCH_ASSIGN_OR_RETURN(const LoopRemarks remarks, LoopRemarks::Of(source, program.dialect()));
    std::vector<ProfiledLoop> listed = HottestLoops(measured.counts, top_);
    Document summary = Summarise(source, program.dialect(), measured.counts, listed, remarks);
    if (measured.time) {
      std::ranges::move(SummariseTime(source, *measured.time, remarks),
                        std::back_inserter(summary));
      for (const SampledLoop& sampled : measured.time->loops) listed.push_back(sampled.loop);
    }
    BFBENCH_RETURN_IF_ERROR(PrintResult(ToText(summary)));
    if (!page_) return absl::OkStatus();
    return page_->Write(HeatMapPage(source, measured.counts, listed, summary));
  }

  ProgramFlags program_;
  size_t top_ = 20;
  double count_seconds_ = kDefaultCountSeconds;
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
