// `bfbench check`: the gate alone.

#include <map>

#include "absl/strings/str_format.h"
#include "harness/cli/command.h"
#include "harness/cli/lineup.h"
#include "harness/corpus/corpus.h"
#include "harness/gate/gate.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"
#include "harness/system/supervision.h"

namespace bfbench {
namespace {

// Each reason once, without its particulars, with a program that it applies to.
std::string ListUnsupported(const GateRecord& record) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const auto& [program, judgement] : record.unsupported) {
    by_reason[judgement.detail.substr(0, judgement.detail.find(" ("))].push_back(
        Printable(program->name));
  }
  std::string list;
  for (const auto& [reason, names] : by_reason) {
    absl::StrAppendFormat(&list, "  unsupported: %s%s: %s\n", names.front(),
                          names.size() > 1 ? absl::StrCat(" and ", names.size() - 1, " more") : "",
                          reason);
  }
  return list;
}

std::string Summarise(const GateRecord& record) {
  std::string summary = absl::StrCat(record.passed, " passed");
  for (const auto& [count, what] :
       {std::pair(record.failures.size(), " failed"),
        std::pair(record.unsupported.size(), " unsupported"),
        std::pair(record.not_tried, " not tried after so many timeouts")}) {
    if (count > 0) absl::StrAppend(&summary, ", ", count, what);
  }
  return summary + "\n" + ListUnsupported(record);
}

class CheckCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    lineup_.Declare(flags, "A program or a folder of them (default: the conformance corpus)");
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

    size_t width = 0;
    for (const auto& runner : runners) width = std::max(width, runner->identity().label.size());
    std::string report;
    bool all_pass = true;
    for (size_t index = 0; index < runners.size(); ++index) {
      absl::StrAppendFormat(&report, "%-*s  %s", width, runners[index]->identity().label,
                            Summarise(records[index]));
      all_pass &= records[index].failures.empty();
    }
    BFBENCH_RETURN_IF_ERROR(PrintResult(report));
    return all_pass ? ExitStatus::kFine : ExitStatus::kFinding;
  }

 private:
  Lineup lineup_;
};

}  // namespace

constexpr CommandInfo kCheckCommand = {
    .name = "check",
    .summary = "Check that backends and engines give the right output, without timing them",
    .examples =
        "bfbench check\n"
        "bfbench check --backend=folded --opt=0,1,2,3 my-programs/\n"
        "bfbench check --engine='mine=python3 bf.py {file}'",
    .make = MakeCommand<CheckCommand>,
};

}  // namespace bfbench
