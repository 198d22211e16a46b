// `bfbench fuzz`: generated programs on every backend, against a reference interpreter.

#include <filesystem>
#include <random>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "frontend/parser.h"
#include "harness/cli/command.h"
#include "harness/cli/engine_flags.h"
#include "harness/cli/shared_flags.h"
#include "harness/corpus/names.h"
#include "harness/fuzz/archive.h"
#include "harness/fuzz/campaign.h"
#include "harness/fuzz/shell_word.h"
#include "harness/results/document.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"
#include "harness/system/supervision.h"

namespace bfbench {
namespace {

constexpr double kDefaultSeconds = 10;
constexpr uint64_t kMaxReplaySteps = 1'000'000'000;
constexpr uint64_t kMaxCount = std::numeric_limits<int64_t>::max();

// Shows a campaign as it goes, and saves what it finds.
class Reporter final : public fuzz::Observer {
 public:
  Reporter(const fuzz::Plan& plan, std::string folder) : plan_(plan), folder_(std::move(folder)) {}

  void OnProgress(const fuzz::Summary& so_far) override {
    const double by_time = absl::FDivDuration(absl::Now() - start_, plan_.duration);
    const double by_count =
        static_cast<double>(so_far.tally.programs) / static_cast<double>(plan_.max_programs);
    progress_->Tick(std::min(1.0, std::max(by_time, by_count)), Counts(so_far));
  }

  absl::Status OnFinding(const fuzz::Finding& finding, uint64_t program) override {
    const absl::StatusOr<std::string> path =
        SaveFinding(finding, folder_, absl::StrCat(plan_.seed, "-", program));
    progress_.emplace();
    BFBENCH_RETURN_IF_ERROR(PrintResult(fuzz::Report(finding, path.value_or(""))));
    return path.status();
  }

  absl::Status Conclude(const fuzz::Summary& summary) {
    progress_.reset();
    std::string text;
    if (summary.tally.rewrites != RewriteCounts{}) {
      absl::StrAppendFormat(&text, "%-28s %12s\n", "rewrite", "fired");
      for (size_t i = 0; i < kRewriteNames.size(); ++i) {
        absl::StrAppendFormat(&text, "%-28s %12d\n", std::string(kRewriteNames[i]),
                              summary.tally.rewrites[i]);
      }
      text += '\n';
    }
    absl::StrAppend(&text, "seed ", plan_.seed, ": ", Counts(summary), "\n");
    return PrintResult(text);
  }

 private:
  std::string Counts(const fuzz::Summary& summary) const {
    const double seconds = absl::ToDoubleSeconds(absl::Now() - start_);
    return absl::StrFormat(
        "%d programs (%.0f a second), %d runs, %d finding%s%s", summary.tally.programs,
        static_cast<double>(summary.tally.programs) / seconds, summary.tally.runs, summary.findings,
        summary.findings == 1 ? "" : "s",
        summary.repeats == 0 ? "" : absl::StrCat(" and ", summary.repeats, " alike"));
  }

  const fuzz::Plan& plan_;
  std::string folder_;
  absl::Time start_ = absl::Now();
  std::optional<Progress> progress_{std::in_place};
};

class FuzzCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Add(Operands{"PATH", "Programs to mutate, or folders of them (default: the bundled ones)",
                       0, Operands::kAny, &paths_});
    flags.Parsed("--seconds", "N", "Stop after this long (default 10)", seconds_, ParseAmount);
    flags.Count("--programs", "Stop after this many programs", programs_, 1, kMaxCount);
    flags.Count("--max-findings", "Stop after this many findings", plan_.max_findings, 1,
                kMaxCount);
    flags.Count("--seed", "Decides every program (default: a new one)", plan_.seed, 0,
                std::numeric_limits<uint64_t>::max());
    flags.Count("--jobs", "Processes to run at once (default: one a core)", plan_.jobs, 1, 4096);
    flags.Text("--out", "DIR", "Where to save findings (default findings)", folder_);
    flags.Text("--replay", "FILE", "Judge this one program instead, as it stands", replay_);
    flags.Parsed("--backend", "LIST",
                 "The backends, or all (the default, unless there are engines)", plan_.backends,
                 ParseBackends);
    DeclareEngines(flags);

    flags.Parsed("--cell-bits", "BITS", "Only cells of this width", plan_.cell_bits, ParseCellBits);
    flags.Parsed("--eof", "RULE", "Only this rule for the end of input", plan_.eof, ParseEofRule);
    flags.Parsed("--opt", "LEVEL", "Only this optimisation level", level_, ParseOptLevel);
    flags.Parsed("--passes", "LIST", "Only exactly these passes", plan_.passes, ParsePasses);
    flags.Parsed("--disable", "LIST", "Never these passes", plan_.disabled, ParsePasses);
    flags.Parsed("--vectors", "KIND", "Only these vectors", plan_.vectors, ParseVectors);
    flags.Parsed("--warm-up", "FACTOR", "Only this warm-up", plan_.warm_up, ParseAmount);
    flags.Count("--registers", "Only this many registers", plan_.registers, 0,
                std::numeric_limits<int>::max());
  }

  absl::StatusOr<ExitStatus> Run() override {
    BFBENCH_RETURN_IF_ERROR(CheckChoiceOfPasses(level_.has_value(), plan_.passes));
    if (level_) plan_.passes = PassSet::Level(*level_);
    const Supervision supervision;
    std::vector<fuzz::Outsider> outsiders;
    for (size_t i = 0; i < engines_.size(); ++i) {
      BFBENCH_ASSIGN_OR_RETURN(
          fuzz::Outsider outsider,
          fuzz::Outsider::Create(engines_[i], engine_flags_[i], plan_.cell_bits, plan_.eof));
      outsiders.push_back(std::move(outsider));
    }
    plan_.outsiders = outsiders;
    if (plan_.backends.empty() && outsiders.empty()) plan_.backends = *ParseBackends("all");
    BFBENCH_ASSIGN_OR_RETURN(const bool found, replay_.empty() ? Fuzz() : Replay());
    const bool is_flawed = std::ranges::any_of(outsiders, &fuzz::Outsider::is_flawed);
    return found || is_flawed ? ExitStatus::kFinding : ExitStatus::kFine;
  }

 private:
  void DeclareEngines(Flags& flags) {
    Flags shared;
    DeclareEngineFlags(shared, engines_);
    for (const Flag& flag : shared.flags()) {
      flags.Add({flag.name, flag.placeholder, flag.help, [this, flag](std::string_view value) {
                   absl::Status status = flag.set(value);
                   engine_flags_.resize(engines_.size(), std::string(flag.name) + "=" +
                                                             fuzz::ShellWord(std::string(value)));
                   return status;
                 }});
    }
  }

  absl::StatusOr<bool> Fuzz() {
    std::error_code unknown;
    if (std::filesystem::is_regular_file(folder_, unknown)) {
      return absl::InvalidArgumentError("--out: " + folder_ + " is a file, not a folder");
    }
    BFBENCH_ASSIGN_OR_RETURN(plan_.originals, fuzz::LoadOriginals(paths_));
    if (programs_) plan_.max_programs = *programs_;
    if (seconds_ || !programs_) {
      // Setting engines up and probing them counts, but never takes all of the time.
      const absl::Duration asked = absl::Seconds(seconds_.value_or(kDefaultSeconds));
      plan_.duration = std::max(asked - (absl::Now() - start_), asked / 10);
    }
    PrintNote(absl::StrCat("fuzzing with --seed=", plan_.seed, " --jobs=", plan_.jobs));
    Reporter reporter(plan_, folder_);
    BFBENCH_ASSIGN_OR_RETURN(const fuzz::Summary summary, RunCampaign(plan_, reporter));
    BFBENCH_RETURN_IF_ERROR(reporter.Conclude(summary));
    if (summary.unfinished > 0) {
      PrintNote(absl::StrCat("warning: the time ran out on ", Counted(summary.unfinished, "run"),
                             ", which may hang; give it more --seconds"));
      if (summary.findings == 0 && summary.unfinished >= summary.tally.runs) {
        return absl::DeadlineExceededError("no run ended in time, so nothing was compared");
      }
    }
    return summary.findings > 0;
  }

  absl::StatusOr<bool> Replay() const {
    BFBENCH_ASSIGN_OR_RETURN(const Case program, LoadCase(replay_, {plan_.cell_bits, plan_.eof}));
    BFBENCH_RETURN_IF_ERROR(Parse(program.source(), program.dialect(), Runs::kFolded).status());
    fuzz::Sample sample{fuzz::ToSpecimen(program), {}};
    sample.expected = Interpret(sample.specimen, kMaxReplaySteps);
    if (sample.expected.fate == fuzz::Fate::kUnknown) {
      return absl::OutOfRangeError(replay_ +
                                   " needs more steps, tape or reads than the reference "
                                   "interpreter allows; use bfbench check");
    }
    BFBENCH_ASSIGN_OR_RETURN(const auto worker, fuzz::Worker::Create());
    fuzz::Investigator investigator(*worker, {}, fuzz::Noise::kShown);
    bool found = false;
    for (const fuzz::Trial& trial : UsualTrials()) {
      const bool is_engine = trial.outsider != nullptr;
      std::string verdict = is_engine ? "skipped: too long, or outside its dialect"
                                      : "skipped: too long without --opt=2";
      if (Suits(trial, sample)) {
        const std::optional<fuzz::Failure> failure = investigator.Try(sample, trial);
        BFBENCH_RETURN_IF_ERROR(investigator.status());
        verdict = failure ? failure->detail : "agrees";
        found |= failure.has_value();
      }
      const std::string subject = is_engine ? "engine " + trial.outsider->name() : Switches(trial);
      BFBENCH_RETURN_IF_ERROR(PrintResult(absl::StrCat(subject, ": ", verdict, "\n")));
    }
    return found;
  }

  // With the switches that every other command takes by default.
  std::vector<fuzz::Trial> UsualTrials() const {
    const Options usual;
    std::vector<fuzz::Trial> trials;
    trials.reserve(plan_.backends.size() + plan_.outsiders.size());
    for (const Backend* backend : plan_.backends) {
      trials.push_back(Pinned(
          plan_, {backend, PassSet::Level(backend->default_level), usual.vectors, usual.warm_up}));
    }
    for (const fuzz::Outsider& outsider : plan_.outsiders)
      trials.push_back({.outsider = &outsider});
    return trials;
  }

  fuzz::Plan plan_{.seed = std::random_device()(),
                   .jobs = std::max(1, static_cast<int>(std::thread::hardware_concurrency()))};
  std::vector<std::string> paths_;
  std::optional<double> seconds_;
  std::optional<uint64_t> programs_;
  std::vector<EngineSpec> engines_;
  std::vector<std::string> engine_flags_;  // What named each, for the command that replays.
  std::optional<int> level_;
  std::string folder_ = "findings";
  std::string replay_;
  absl::Time start_ = absl::Now();
};

}  // namespace

constexpr CommandInfo kFuzzCommand = {
    .name = "fuzz",
    .summary = "Look for programs on which a backend is wrong, and shrink them",
    .examples =
        "bfbench fuzz --seconds=60\n"
        "bfbench fuzz --seed=7 --programs=100000 --cell-bits=16 --out=found\n"
        "bfbench fuzz --engine='mine=./my-interpreter {file}'\n"
        "bfbench fuzz --replay=found/NAME.b --backend=folded --opt=2",
    .make = MakeCommand<FuzzCommand>,
};

}  // namespace bfbench
