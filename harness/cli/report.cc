// `bfbench report`: the tables again, from results files.

#include "harness/cli/command.h"
#include "harness/cli/report_flags.h"
#include "harness/results/json.h"
#include "harness/results/table.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

class ReportCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    results_.Declare(flags);
    format_.Declare(flags);
    baseline_.Declare(flags);
  }

  absl::StatusOr<ExitStatus> Run() override {
    BFBENCH_RETURN_IF_ERROR(baseline_.Check());
    BFBENCH_ASSIGN_OR_RETURN(const auto runs, results_.Load(baseline_.name));
    BFBENCH_RETURN_IF_ERROR(
        format_.Print([&](Medium medium) { return Tabulate(runs, medium, results_.title); },
                      [&] { return ToJson(runs, results_.title); }));
    return baseline_.Judge(runs);
  }

 private:
  ResultsFlags results_;
  FormatFlag format_;
  BaselineFlags baseline_;
};

}  // namespace

constexpr CommandInfo kReportCommand = {
    .name = "report",
    .summary = "Print medians, intervals and speed-ups from results files",
    .examples =
        "bfbench report results.csv\n"
        "bfbench report results.csv --only=goto,jit --programs=sieve,life\n"
        "bfbench report --format=markdown --baseline=folded laptop.csv server.csv",
    .make = MakeCommand<ReportCommand>,
};

}  // namespace bfbench
