// The main command: gate, time, print a table and write the CSV.

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "harness/cli/command.h"
#include "harness/cli/lineup.h"
#include "harness/cli/report_flags.h"
#include "harness/corpus/corpus.h"
#include "harness/corpus/names.h"
#include "harness/gate/report.h"
#include "harness/results/csv.h"
#include "harness/results/provenance.h"
#include "harness/results/ranking.h"
#include "harness/results/table.h"
#include "harness/system/console.h"
#include "harness/system/cores.h"
#include "harness/system/status_macros.h"
#include "harness/system/supervision.h"
#include "harness/timing/host.h"
#include "harness/timing/timer.h"

namespace bfbench {
namespace {

class BenchCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    lineup_.Declare(flags, "A program or a folder of them (default: the bundled benchmarks)");
    flags.Count("--repetitions", "Samples of each pair (default: until precise, within the budget)",
                repetitions_, 1, 1'000'000);
    flags.Parsed("--budget", "SECONDS", "Time for all samples (default: 20 a program, at most 70)",
                 budget_seconds_, ParseAmount);
    flags.Count("--core", "The core to time on (default: the one it starts on)", core_, 0,
                CPU_SETSIZE - 1);
    flags.Switch("--no-gate", "Skip the conformance corpus; each sample is still checked",
                 no_gate_);
    baseline_.Declare(flags);
    flags.Text("--csv", "FILE", "Where the samples go (default: a new file under results/)",
               csv_path_);
    flags.Text("--benchmark-json", "FILE", "Also write Google Benchmark's JSON, for its compare.py",
               json_path_);
    flags.Switch("--overwrite", "Replace files that exist", overwrite_);
  }

  absl::StatusOr<ExitStatus> Run() override {
    BFBENCH_RETURN_IF_ERROR(baseline_.Check());
    const RunIdentity identity = IdentifyRun();
    BFBENCH_ASSIGN_OR_RETURN(std::vector<Case> programs, lineup_.LoadPrograms(BenchFolder()));
    BFBENCH_ASSIGN_OR_RETURN(const std::vector<Case> conformance, LoadConformance());
    const Supervision supervision;
    BFBENCH_RETURN_IF_ERROR(PinToCore(core_));  // Before an engine's start-up is timed.
    Surveyor surveyor;
    BFBENCH_ASSIGN_OR_RETURN(const Runners runners, lineup_.MakeRunners(surveyor));
    BFBENCH_RETURN_IF_ERROR(CheckBaseline(runners));
    BFBENCH_RETURN_IF_ERROR(PlanFiles(identity));

    BFBENCH_ASSIGN_OR_RETURN(
        const std::vector<GateRecord> gate,
        RunGate(conformance, runners, lineup_.gate_bounds(), GiveUp::kAtFirstFailure));
    if (!no_gate_) PrintNote(SummariseGate(runners, gate));
    BFBENCH_RETURN_IF_ERROR(lineup_.FitSize(programs, runners, gate));

    const Schedule schedule = {repetitions_,
                               budget_seconds_.value_or(DefaultBudgetSeconds(programs.size())),
                               !baseline_.fail_slower_percent};
    Timer timer(identity, lineup_.bounds(), schedule,
                [&](const Sample& sample) { return csv_->Write(sample); });
    BFBENCH_RETURN_IF_ERROR(timer.Add(programs, runners, gate, surveyor));
    absl::Status status = timer.Run();
    // What was measured before an interrupt is a result. After an error it replaces no earlier one.
    const bool is_result = status.ok() || absl::IsCancelled(status);
    std::vector<bfbench::Run> runs = GroupIntoRuns("", timer.samples());
    if (!runs.empty()) {
      if (is_result) status.Update(SaveFiles(timer, runs[0]));
      status.Update(Report(runs));
    }
    BFBENCH_RETURN_IF_ERROR(status);
    PrintNote("The samples are in " + csv_path_);

    const bool is_clean = std::ranges::none_of(gate, &GateRecord::has_failed) &&
                          std::ranges::none_of(timer.samples(), IsFault, &Sample::status);
    if (!is_clean) return ExitStatus::kFinding;
    BFBENCH_RETURN_IF_ERROR(CheckSomethingWasProved(timer));
    return baseline_.Judge(runs);
  }

 private:
  // After the gate, it is enough that some program was tried.
  absl::Status CheckSomethingWasProved(const Timer& timer) const {
    const auto was_tried = [](const Sample& sample) {
      return sample.status != SampleStatus::kUnsupported;
    };
    if (timer.has_confirmed() || (!no_gate_ && std::ranges::any_of(timer.samples(), was_tried))) {
      return absl::OkStatus();
    }
    const Sample& first = timer.samples().front();
    return absl::FailedPreconditionError(
        absl::StrCat("nothing could be compared: ", first.program, ": ",
                     first.detail.empty() ? Unchecked().detail : first.detail));
  }

  absl::StatusOr<std::vector<Case>> LoadConformance() const {
    if (no_gate_) return std::vector<Case>();
    return LoadCorpus(std::array{ConformanceFolder()});
  }

  absl::Status CheckBaseline(const Runners& runners) const {
    std::vector<std::string_view> names;
    for (const auto& runner : runners) {
      const std::string& name = runner->identity().name;
      if (names.empty() || names.back() != name) names.push_back(name);
    }
    const absl::Status status = Choose(names, baseline_.name).status();
    if (baseline_.name.empty() || status.ok()) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat("--baseline: ", status.message()));
  }

  // Before any work, so that a file that cannot be written wastes none.
  absl::Status PlanFiles(const RunIdentity& identity) {
    if (csv_path_.empty()) {
      std::error_code error;
      std::filesystem::create_directory("results", error);
      if (error) {
        return absl::ErrnoToStatus(error.value(),
                                   "no --csv was given, and the folder results cannot be made");
      }
      csv_path_ = "results/" + identity.id + ".csv";
    }
    const auto replace =
        overwrite_ ? OutputFile::Replace::kAnything : OutputFile::Replace::kNothing;
    BFBENCH_ASSIGN_OR_RETURN(OutputFile csv, OutputFile::Plan(csv_path_, replace));
    if (!json_path_.empty()) {
      BFBENCH_ASSIGN_OR_RETURN(OutputFile json, OutputFile::Plan(json_path_, replace));
      if (json.IsSameFile(csv)) {
        return absl::InvalidArgumentError("--csv and --benchmark-json name the same file");
      }
      json_.emplace(std::move(json));
    }
    csv_.emplace(std::move(csv));
    return absl::OkStatus();
  }

  absl::Status SaveFiles(const Timer& timer, const bfbench::Run& run) {
    BFBENCH_RETURN_IF_ERROR(csv_->Finish());
    return json_ ? json_->Write(timer.BenchmarkJson(ProvenanceAndWarnings(run))) : absl::OkStatus();
  }

  absl::Status Report(std::span<bfbench::Run> runs) const {
    // An interrupt may have come before the baseline's first sample.
    BFBENCH_RETURN_IF_ERROR(
        Rank(runs, runs[0].FindContender(baseline_.name) ? baseline_.name : ""));
    return PrintResult(ToText(Tabulate(runs, Medium::kTerminal)));
  }

  Lineup lineup_;
  std::optional<int> repetitions_;
  std::optional<double> budget_seconds_;
  std::optional<int> core_;
  bool no_gate_ = false;
  BaselineFlags baseline_;
  std::string csv_path_;
  std::string json_path_;
  bool overwrite_ = false;

  std::optional<CsvWriter> csv_;
  std::optional<OutputFile> json_;
};

}  // namespace

constexpr CommandInfo kBenchCommand = {
    .name = "",
    .summary = "Check Brainfuck backends against the conformance corpus, then time them",
    .examples =
        "bfbench --backend=all\n"
        "bfbench my-programs/ --backend=naive,folded --repetitions=10 --csv=before.csv\n"
        "bfbench --backend=jumps --engine='mine=./bf {file}'\n"
        "bfbench --engines=builds.toml --backend=none --baseline=old --fail-slower=1\n"
        "bfbench --opt=0,1,2,3\n"
        "bfbench --ablate",
    .make = MakeCommand<BenchCommand>,
};

}  // namespace bfbench
