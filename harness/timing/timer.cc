#include "harness/timing/timer.h"

#include <algorithm>
#include <random>

#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// A first sample this short is taken again, as cold caches would show in it.
constexpr uint64_t kWarmUpNs = 100'000'000;

void Describe(const Case& program, Sample& sample) {
  sample.program = program.name;
  sample.program_hash = Fingerprint(program);
  sample.cell_bits = program.dialect().cell_bits;
  sample.eof = program.dialect().eof;
  sample.size = program.size;
  sample.expectation = program.expectation;
}

void Describe(const RunnerIdentity& runner, Sample& sample) {
  sample.backend = runner.name;
  sample.opt_level = runner.opt_level;
  sample.pass_off = runner.pass_off;
  sample.pass_on = runner.pass_on;
  sample.measured = runner.measured;
  sample.command = runner.command;
  sample.dialect = runner.dialect;
  sample.startup_ns = runner.startup_ns;
}

void Fill(Sample& sample, const Attempt& attempt) {
  const Usage& usage = attempt.usage;
  sample.total_ns = usage.wall_ns;
  sample.cpu_ns = usage.cpu_ns;
  sample.prepare_ns = attempt.prepare_ns;
  if (attempt.prepare_ns) sample.run_ns = usage.wall_ns - *attempt.prepare_ns;
  sample.peak_memory_bytes = usage.peak_memory_bytes;
  std::tie(sample.instructions, sample.cycles, sample.branch_misses) = std::tuple_cat(usage.counts);
}

std::optional<Judgement> ReasonNotToTime(const Case& program, const GateRecord& gate) {
  if (!gate.failures.empty()) {
    const auto& [failed, judgement] = gate.failures.front();
    return Judgement{SampleStatus::kNotRun, "failed the gate on " + failed->name + ": " +
                                                std::string(Name(judgement.status)) + ": " +
                                                judgement.detail};
  }
  if (program.misfit) return Judgement{SampleStatus::kUnsupported, *program.misfit};
  if (program.settings.outcome == Expected::kOk) return std::nullopt;
  return Judgement{SampleStatus::kUnsupported, "only programs that halt are timed"};
}

}  // namespace

Timer::Timer(RunIdentity identity, const Bounds& bounds, const Schedule& schedule, Recorder record)
    : identity_(std::move(identity)),
      bounds_(bounds),
      schedule_(schedule),
      record_(std::move(record)) {}

absl::Status Timer::Add(std::span<const Case> programs, const Runners& runners,
                        std::span<const GateRecord> gate, Surveyor& surveyor) {
  Progress progress;
  double done = 0;
  for (const Case& program : programs) {
    progress.Show(done++ / static_cast<double>(programs.size()),
                  "counting commands in " + program.name);
    Sample blank;
    blank.run = identity_;
    Describe(program, blank);
    if (program.expected_output) {
      BFBENCH_ASSIGN_OR_RETURN(const Demands demands, surveyor.Survey(program));
      if (demands.halted && demands.commands < kMaxExactCount) {
        blank.commands = static_cast<uint64_t>(demands.commands);
      }
    }

    for (size_t index = 0; index < runners.size(); ++index) {
      Describe(runners[index]->identity(), blank);
      pairs_.push_back({&program, runners[index].get(), blank});
      histories_.push_back({.program = static_cast<size_t>(&program - programs.data())});
      if (const std::optional<Judgement> reason = ReasonNotToTime(program, gate[index])) {
        BFBENCH_RETURN_IF_ERROR(RecordFailure(pairs_.size() - 1, *reason));
      } else {
        BFBENCH_RETURN_IF_ERROR(CountOps(pairs_.back()));
      }
    }
  }
  return absl::OkStatus();
}

absl::Status Timer::CountOps(Pair& pair) {
  const std::optional<PassSet>& passes = pair.runner->identity().fixed_passes;
  if (!passes || !pair.program->expected_output) return absl::OkStatus();
  if (*passes == PassSet()) {
    pair.blank.ops = pair.blank.commands;
    return absl::OkStatus();
  }
  BFBENCH_ASSIGN_OR_RETURN(
      pair.blank.ops, op_counter_.Count(*pair.program, *passes, BoundsFor(*pair.program, bounds_)));
  return absl::OkStatus();
}

absl::Status Timer::Run() {
  schedule_.budget_seconds = std::max(schedule_.budget_seconds - op_counter_.spent_seconds(),
                                      schedule_.budget_seconds / 2);
  Progress progress;
  std::mt19937 shuffler(std::random_device{}());
  absl::Status status;
  for (; status.ok(); ++round_) {
    std::vector<size_t> round = NextRound(histories_, schedule_);
    if (round.empty()) break;
    Arrange(round, histories_, shuffler);
    std::vector<Lap> laps;
    for (const size_t index : round) {
      const std::string name = pairs_[index].name();
      laps.push_back({name, [&, index, name]() -> std::optional<Usage> {
                        if (!status.ok()) return std::nullopt;
                        progress.Show(EstimateProgress(histories_, schedule_), "timing " + name);
                        const absl::StatusOr<std::optional<Usage>> usage = TakeSample(index);
                        status = usage.status();
                        return usage.value_or(std::nullopt);
                      }});
    }
    BFBENCH_RETURN_IF_ERROR(stopwatch_.RunRound(laps));
  }
  return status;
}

absl::StatusOr<std::optional<Usage>> Timer::TakeSample(size_t index) {
  const auto& [program, runner, blank] = pairs_[index];
  PairHistory& history = histories_[index];
  if (history.failed) return std::nullopt;  // By a dispute earlier in this round.
  const Bounds bounds = BoundsFor(*program, bounds_);

  uint64_t start_ns = NowNs();
  BFBENCH_ASSIGN_OR_RETURN(Attempt attempt, runner->Try(*program, bounds, Purpose::kTiming));
  if (history.samples_ns.empty() && attempt.usage.wall_ns < kWarmUpNs &&
      Hear(pairs_[index], attempt).ok()) {
    start_ns = NowNs();
    BFBENCH_ASSIGN_OR_RETURN(attempt, runner->Try(*program, bounds, Purpose::kTiming));
  }
  history.spent_seconds += Seconds(NowNs() - start_ns);

  if (const Judgement judgement = Hear(pairs_[index], attempt); !judgement.ok()) {
    if (IsFault(judgement.status))
      PrintNote(DescribeJudgement(runner->identity().label, *program, judgement));
    BFBENCH_RETURN_IF_ERROR(judgement.status == SampleStatus::kDisputed
                                ? RecordDispute(index, judgement)
                                : RecordFailure(index, judgement));
    return std::nullopt;
  }
  Sample sample = blank;
  Fill(sample, attempt);
  sample.round = round_;
  BFBENCH_RETURN_IF_ERROR(Record(index, std::move(sample)));
  history.samples_ns.push_back(static_cast<double>(attempt.usage.wall_ns));
  return attempt.usage;
}

// With no expected output, a sample is kept for as long as no other contradicts it.
Judgement Timer::Hear(const Pair& pair, const Attempt& attempt) {
  Judgement judgement = Judge(*pair.program, attempt);
  if (judgement.status != SampleStatus::kUnchecked) return judgement;
  Witnesses& witnesses = witnesses_[pair.program];
  witnesses.HearOutput(pair.runner->identity(), attempt.output);
  return witnesses.dispute().value_or(Judgement());
}

bool Timer::has_confirmed() const {
  const auto matched = [](const Sample& sample) {
    return sample.status == SampleStatus::kOk && sample.expectation != "none";
  };
  return std::ranges::any_of(samples_, matched) ||
         std::ranges::any_of(witnesses_,
                             [](const auto& entry) { return entry.second.is_corroborated(); });
}

// Nobody can be timed on a program whose output is in dispute.
absl::Status Timer::RecordDispute(size_t index, const Judgement& dispute) {
  for (size_t other = 0; other < pairs_.size(); ++other) {
    if (pairs_[other].program != pairs_[index].program || histories_[other].failed) continue;
    BFBENCH_RETURN_IF_ERROR(RecordFailure(other, dispute));
  }
  return absl::OkStatus();
}

absl::Status Timer::RecordFailure(size_t index, const Judgement& judgement) {
  histories_[index].failed = true;
  stopwatch_.Forget(pairs_[index].name());  // One failure voids the times before it.
  Sample sample = pairs_[index].blank;
  sample.status = judgement.status;
  sample.detail = judgement.detail;
  return Record(index, std::move(sample));
}

absl::Status Timer::Record(size_t index, Sample sample) {
  sample.repetition = static_cast<int>(histories_[index].samples_ns.size());
  return record_(samples_.emplace_back(std::move(sample)));
}

}  // namespace bfbench
