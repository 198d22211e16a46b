#include "harness/fuzz/campaign.h"

#include <filesystem>
#include <map>
#include <set>

#include "absl/time/clock.h"
#include "backends/system/interrupt.h"
#include "backends/system/room.h"
#include "harness/fuzz/generate/generator.h"
#include "harness/fuzz/oracle.h"
#include "harness/system/status_macros.h"

namespace bfbench::fuzz {
namespace {

// One fault can fail thousands of programs. A few of each kind tell all that there is to tell.
constexpr int kMaxAlike = 3;

// An outside compiler takes as long as a thousand trials of the rest.
constexpr int kOutsideProgramOdds = 200;

constexpr double kEndlessSeconds = 100e-6;

// For the trials that are under way at the deadline, and for shrinking what they find.
constexpr absl::Duration kOvertime = absl::Seconds(3);

// For the backends, when `outsider` is null.
Sample SampleFor(const Plan& plan, Dice& dice, const Outsider* outsider) {
  if (outsider != nullptr) return outsider->Generate(dice, plan.originals);
  Dialect dialect = AnyDialect(dice);
  dialect.cell_bits = plan.cell_bits.value_or(dialect.cell_bits);
  dialect.eof = plan.eof.value_or(dialect.eof);
  return Generate(dice, dialect, plan.originals);
}

std::optional<Failure> TryBackends(const Plan& plan, uint64_t index, Oracle& oracle, Board& board) {
  if (plan.backends.empty()) return std::nullopt;
  const bool all_outside = std::ranges::all_of(plan.backends, &Backend::needs_outside_program);
  Dice dice(plan.seed, index);
  const Sample sample = SampleFor(plan, dice, nullptr);
  // One set for all, so that the oracle can translate once for several backends.
  const PassSet other_passes = AnyPasses(dice);
  for (const Backend* backend : plan.backends) {
    if (backend->needs_outside_program && !all_outside && !dice.OneIn(kOutsideProgramOdds))
      continue;
    const Trial trial = Pinned(plan, AnyTrial(dice, *backend, other_passes, sample.expected));
    if (!Suits(trial, sample)) continue;
    if (auto failure = oracle.Judge(sample, trial, board, index, kPatience)) return failure;
  }
  return std::nullopt;
}

// Tries every `jobs`th program from number `first`.
std::optional<Failure> Search(const Plan& plan, uint64_t first, absl::Time deadline, Board& board) {
  Oracle oracle(kEndlessSeconds, &board.tally.rewrites);
  for (uint64_t index = first;
       index < plan.max_programs && absl::Now() < deadline && CheckInterrupt().ok();
       index += plan.jobs) {
    ++board.tally.programs;
    if (auto failure = TryBackends(plan, index, oracle, board)) return failure;
    // They take turns to go first, so that one which always fails does not shield the rest.
    for (size_t turn = 0; turn < plan.outsiders.size(); ++turn) {
      const Trial trial{.outsider = &plan.outsiders[(index + turn) % plan.outsiders.size()]};
      Dice dice(plan.seed, index);
      const Sample sample = SampleFor(plan, dice, trial.outsider);
      if (auto failure = oracle.Judge(sample, trial, board, index, kPatience)) return failure;
    }
  }
  return std::nullopt;
}

class Campaign {
 public:
  Campaign(const Plan& plan, Observer& observer, Worker& laboratory)
      : plan_(plan),
        observer_(observer),
        investigator_(laboratory, plan.witnesses, Noise::kDiscarded, deadline_ + kOvertime) {}

  absl::StatusOr<Summary> Run() {
    std::vector<Worker*> busy;
    for (int job = 0; job < plan_.jobs; ++job) {
      BFBENCH_ASSIGN_OR_RETURN(workers_.emplace_back(), Worker::Create());
      busy.push_back(workers_.back().get());
      BFBENCH_RETURN_IF_ERROR(Start(*busy.back(), job));
    }
    while (!busy.empty() && findings_.size() < plan_.max_findings && CheckInterrupt().ok()) {
      observer_.OnProgress(Summarize());
      const auto ended = std::ranges::find_if(busy, &Worker::HasEnded);
      if (ended == busy.end()) {
        if (investigator_.IsOutOfTime()) {
          unfinished_ = busy.size();
          break;
        }
        absl::SleepFor(absl::Milliseconds(20));
        continue;
      }
      Worker& worker = **ended;
      busy.erase(ended);
      if (const std::optional<Failure> failure = worker.Finish()) {
        const Board board = worker.board();
        if (absl::Now() < deadline_) {
          BFBENCH_RETURN_IF_ERROR(Start(worker, board.index + plan_.jobs));
          busy.push_back(&worker);
        }
        BFBENCH_RETURN_IF_ERROR(Investigate(board, *failure));
      }
    }
    return Summarize();
  }

 private:
  absl::Status Start(Worker& worker, uint64_t first) {
    return worker.Start([&](Board& board) { return Search(plan_, first, deadline_, board); });
  }

  absl::Status Investigate(const Board& board, const Failure& failure) {
    if (board.trial.backend == nullptr && board.trial.outsider == nullptr) {
      return absl::InternalError("a worker failed before its first trial: " + failure.detail);
    }
    if (board.trial.outsider != nullptr || board.trial.backend->needs_outside_program) {
      std::error_code unknown;
      BFBENCH_RETURN_IF_ERROR(CheckRoom(std::filesystem::temp_directory_path(unknown)));
    }
    Dice dice(plan_.seed, board.index);
    Finding finding{SampleFor(plan_, dice, board.trial.outsider).specimen, board.trial, failure};
    investigator_.Blame(finding);
    const bool is_new = ++alike_[{finding.culprit, failure.symptom}] <= kMaxAlike;
    if (is_new) {
      investigator_.Shrink(finding);
      investigator_.Blame(finding);
    }
    if (!absl::IsCancelled(investigator_.status())) BFBENCH_RETURN_IF_ERROR(investigator_.status());
    if (is_new && findings_.emplace(finding.culprit, finding.specimen.source).second)
      return observer_.OnFinding(finding, board.index);
    ++repeats_;
    return absl::OkStatus();
  }

  Summary Summarize() const {
    Summary summary{
        .tally = {}, .findings = findings_.size(), .repeats = repeats_, .unfinished = unfinished_};
    for (const auto& worker : workers_) {
      const Tally& tally = worker->board().tally;
      summary.tally.programs += tally.programs;
      summary.tally.runs += tally.runs;
      for (size_t i = 0; i < tally.rewrites.size(); ++i) {
        summary.tally.rewrites[i] += tally.rewrites[i];
      }
    }
    return summary;
  }

  const Plan& plan_;
  Observer& observer_;
  absl::Time deadline_ = absl::Now() + plan_.duration;
  Investigator investigator_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::map<std::pair<std::string, Symptom>, uint64_t> alike_;  // By culprit.
  std::set<std::pair<std::string, std::string>> findings_;     // Culprit and source.
  uint64_t repeats_ = 0;
  uint64_t unfinished_ = 0;
};

}  // namespace

Trial Pinned(const Plan& plan, const Trial& trial) {
  return {trial.backend, plan.passes.value_or(trial.passes).Without(plan.disabled),
          plan.vectors.value_or(trial.vectors), plan.warm_up.value_or(trial.warm_up),
          plan.registers.value_or(trial.registers)};
}

absl::StatusOr<Summary> RunCampaign(const Plan& plan, Observer& observer) {
  BFBENCH_ASSIGN_OR_RETURN(const std::unique_ptr<Worker> laboratory, Worker::Create());
  return Campaign(plan, observer, *laboratory).Run();
}

}  // namespace bfbench::fuzz
