// `bfbench check`: the gate alone.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "harness/cli/command.h"
#include "harness/cli/lineup.h"
#include "harness/corpus/corpus.h"
#include "harness/corpus/names.h"
#include "harness/gate/report.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"
#include "harness/system/supervision.h"

namespace bfbench {
namespace {

class CheckCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    lineup_.Declare(flags, "A program or a folder of them (default: the conformance corpus)",
                    Lineup::DialectOf::kEnginesToo);
    flags.Parsed(
        "--format", "KIND", "table (default), markdown, json or junit", format_,
        [](std::string_view name) { return ChooseAs<GateFormat>(kGateFormatNames, name); });
  }

  absl::StatusOr<ExitStatus> Run() override {
    BFBENCH_ASSIGN_OR_RETURN(const std::vector<Case> programs,
                             lineup_.LoadPrograms(ConformanceFolder()));
    const Supervision supervision;
    Surveyor surveyor;
    BFBENCH_ASSIGN_OR_RETURN(const Runners runners, lineup_.MakeRunners(surveyor));
    BFBENCH_ASSIGN_OR_RETURN(
        const std::vector<GateRecord> records,
        RunGate(programs, runners, lineup_.bounds(), GiveUp::kAfterSeveralHangs));

    BFBENCH_RETURN_IF_ERROR(PrintResult(FormatGate(runners, records, format_)));

    if (std::ranges::any_of(records, &GateRecord::has_failed)) return ExitStatus::kFinding;
    for (size_t index = 0; index < runners.size(); ++index) {
      if (!records[index].passes.empty()) continue;
      const auto& [program, judgement] = records[index].skips.front();
      return absl::FailedPreconditionError(
          Printable(absl::StrCat("nothing could be compared for ", runners[index]->identity().label,
                                 ": ", program->name, ": ", judgement.detail)));
    }
    return ExitStatus::kFine;
  }

 private:
  Lineup lineup_;
  GateFormat format_ = GateFormat::kTable;
};

}  // namespace

constexpr CommandInfo kCheckCommand = {
    .name = "check",
    .summary = "Check that backends and engines give the right output, without timing them",
    .examples =
        "bfbench check\n"
        "bfbench check --backend=folded --opt=0,1,2,3 my-programs/\n"
        "bfbench check --engine='mine=python3 bf.py {file}'\n"
        "bfbench check --backend=none --engines=engines.toml --format=junit",
    .make = MakeCommand<CheckCommand>,
};

}  // namespace bfbench
