// `bfbench compare`: what got faster or slower between two runs.

#include "absl/strings/str_cat.h"
#include "harness/cli/command.h"
#include "harness/cli/report_flags.h"
#include "harness/results/comparison.h"
#include "harness/results/json.h"
#include "harness/results/load.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

absl::StatusOr<Run> LoadOneRun(const std::string& path) {
  BFBENCH_ASSIGN_OR_RETURN(std::vector<Run> runs, LoadRuns({&path, 1}));
  if (runs.size() == 1) return std::move(runs[0]);
  return absl::InvalidArgumentError(
      absl::StrCat(path, " holds ", runs.size(),
                   " runs that differ in run_id, machine, compiler or build; compare takes one "
                   "run a file"));
}

class CompareCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Add(Operands{"CSV", "The old results file, then the new one", 2, 2, &files_});
    flags.Parsed("--threshold", "PERCENT", "Exit with 1 for a slowdown past this (default: 5)",
                 tolerances_.threshold_percent, ParsePercent);
    flags.Parsed("--drift", "PERCENT",
                 "How far two runs of one build may lie apart on this machine (default: 7)",
                 tolerances_.drift_percent, ParsePercent);
    format_.Declare(flags);
  }

  absl::StatusOr<ExitStatus> Run() override {
    BFBENCH_ASSIGN_OR_RETURN(const auto before, LoadOneRun(files_[0]));
    BFBENCH_ASSIGN_OR_RETURN(const auto after, LoadOneRun(files_[1]));
    const Comparison comparison = Compare(before, after, tolerances_);
    BFBENCH_RETURN_IF_ERROR(
        format_.Print([&](Medium medium) { return Tabulate(comparison, medium); },
                      [&] { return ToJson(comparison); }));
    if (comparison.HasRegression()) return ExitStatus::kFinding;
    BFBENCH_RETURN_IF_ERROR(comparison.CheckDecided());
    return ExitStatus::kFine;
  }

 private:
  std::vector<std::string> files_;
  Tolerances tolerances_;
  FormatFlag format_;
};

}  // namespace

constexpr CommandInfo kCompareCommand = {
    .name = "compare",
    .summary = "Say what got faster or slower between two results files",
    .examples =
        "bfbench compare old.csv new.csv\n"
        "bfbench compare --threshold=10 --format=markdown old.csv new.csv",
    .make = MakeCommand<CompareCommand>,
};

}  // namespace bfbench
