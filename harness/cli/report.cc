// `bfbench report`: the tables again, from results files.

#include "harness/cli/command.h"
#include "harness/cli/report_flags.h"
#include "harness/results/json.h"
#include "harness/results/load.h"
#include "harness/results/table.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

class ReportCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Add(Operands{"CSV", "Results files", 1, Operands::kAny, &files_});
    format_.Declare(flags);
    DeclareBaselineFlag(flags, baseline_);
  }

  absl::StatusOr<ExitStatus> Run() override {
    BFBENCH_ASSIGN_OR_RETURN(const auto runs, LoadRuns(files_, baseline_));
    BFBENCH_RETURN_IF_ERROR(
        format_.Print([&] { return Tabulate(runs); }, [&] { return ToJson(runs); }));
    return ExitStatus::kFine;
  }

 private:
  std::vector<std::string> files_;
  FormatFlag format_;
  std::string baseline_;
};

}  // namespace

constexpr CommandInfo kReportCommand = {
    .name = "report",
    .summary = "Print medians, intervals and speed-ups from results files",
    .examples =
        "bfbench report results.csv\n"
        "bfbench report --format=markdown --baseline=folded laptop.csv server.csv",
    .make = MakeCommand<ReportCommand>,
};

}  // namespace bfbench
