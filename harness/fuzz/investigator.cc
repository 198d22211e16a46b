#include "harness/fuzz/investigator.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "backends/system/interrupt.h"
#include "harness/fuzz/oracle.h"
#include "harness/fuzz/outsider.h"
#include "harness/fuzz/simplifications.h"

namespace bfbench::fuzz {
namespace {

// A fresh process is slow to start, and a busy machine may keep it waiting.
constexpr double kEndlessSeconds = 0.02;
constexpr absl::Duration kMaxShrinkingTime = absl::Minutes(1);

// Shrinking meets many hangs, and cannot afford to be sure of each.
constexpr double kHaste = 1;
constexpr double kCare = 10;

// A hang may be mere slowness, so it stands for no other symptom.
bool Confirms(const Failure& failure, const Finding& finding) {
  return failure.symptom != Symptom::kHang || finding.failure.symptom == Symptom::kHang;
}

}  // namespace

std::optional<Failure> Investigator::Run(Worker::Work work, absl::Time deadline) {
  status_.Update(CheckInterrupt());
  const double seconds_left = absl::ToDoubleSeconds(deadline - absl::Now());
  if (seconds_left <= 0) return std::nullopt;
  if (status_.ok()) status_ = worker_.Start(work, noise_);
  if (!status_.ok()) return std::nullopt;
  std::optional<Failure> failure = worker_.Finish(Deadline(seconds_left));
  status_.Update(CheckInterrupt());
  return failure;
}

std::optional<Failure> Investigator::Try(const Sample& sample, const Trial& trial,
                                         double patience) {
  return Run(
      [&](Board& board) {
        return Oracle(kEndlessSeconds).Judge(sample, trial, board, 0, patience);
      },
      deadline_);
}

bool Investigator::StillFails(const Finding& finding, const Trial& trial, double patience) {
  const Sample sample{finding.specimen, Interpret(finding.specimen)};
  const std::optional<Failure> failure =
      Suits(trial, sample) ? Try(sample, trial, patience) : std::nullopt;
  return failure && Confirms(*failure, finding);
}

void Investigator::Blame(Finding& finding) {
  if (finding.trial.outsider != nullptr) {
    finding.culprit = "engine " + finding.trial.outsider->name();
    return;
  }
  const std::string backend = absl::StrCat("backend ", std::string(finding.trial.backend->name));
  const std::optional<std::string> shared = BlameSharedCode(finding);
  if (!IsOutOfTime()) {
    finding.culprit = shared.value_or(backend);
  } else if (finding.culprit.empty()) {
    finding.culprit = backend + " or a pass";
  }
}

std::optional<std::string> Investigator::BlameSharedCode(const Finding& finding) {
  const auto witness = std::ranges::find_if(
      witnesses_, [&](const Backend* other) { return other != finding.trial.backend; });
  Trial trial = finding.trial;
  if (witness != witnesses_.end()) trial.backend = *witness;
  if (witness == witnesses_.end() || !StillFails(finding, trial, kCare)) return std::nullopt;
  trial.passes = {};
  std::string culprit = "parser or runtime";
  for (const PassInfo& info : kPasses) {
    if (!finding.trial.passes.Has(info.pass)) continue;
    if (StillFails(finding, trial, kCare)) break;
    trial.passes = trial.passes.With(info.pass);
    culprit = absl::StrCat("pass ", std::string(info.name));
  }
  return culprit;
}

bool Investigator::ShrinkSpecimen(Finding& finding, double patience, absl::Time deadline) {
  // A program that halts is the better evidence, and far cheaper to test.
  const bool may_be_endless = Interpret(finding.specimen).fate == Fate::kNeverHalts;
  const uint64_t max_steps = std::min(kMaxSteps, 2 * Interpret(finding.specimen).steps + 2000);
  bool shrank = false;
  for (const Simplification simplification : Simplifications()) {
    for (size_t first = 0; absl::Now() < deadline;) {
      const std::vector<Edit> edits = simplification(finding.specimen);
      const auto try_edits = [&](Board& board) -> std::optional<Failure> {
        Oracle oracle(kEndlessSeconds);
        for (size_t index = first;
             index < edits.size() && absl::Now() < deadline && CheckInterrupt().ok(); ++index) {
          board.Post(index, finding.trial, /*cpu_seconds=*/0);
          Sample sample{edits[index](), {}};
          if (!IsSimpler(sample.specimen, finding.specimen)) continue;
          sample.expected = Interpret(sample.specimen, max_steps);
          if (sample.expected.fate == Fate::kNeverHalts && !may_be_endless) continue;
          if (!Suits(finding.trial, sample)) continue;
          if (auto failure = oracle.Judge(sample, finding.trial, board, index, patience)) {
            return failure;
          }
        }
        return std::nullopt;
      };
      const std::optional<Failure> failure = Run(try_edits, deadline);
      if (!failure) break;
      first = worker_.board().index;
      if (!Confirms(*failure, finding)) {
        ++first;
        continue;
      }
      finding.specimen = edits[first]();
      finding.failure = *failure;
      shrank = true;
    }
  }
  return shrank;
}

void Investigator::ShrinkTrial(Finding& finding, double patience) {
  if (finding.trial.outsider != nullptr) return;
  const auto prefer = [&](auto Trial::*member, auto value) {
    Trial trial = finding.trial;
    trial.*member = value;
    if (finding.trial.*member != value && StillFails(finding, trial, patience))
      finding.trial = trial;
  };
  prefer(&Trial::warm_up, 0.0);
  prefer(&Trial::warm_up, 1.0);
  prefer(&Trial::registers, Options().registers);
  prefer(&Trial::vectors, Vectors::kNone);
  for (size_t i = kPasses.size(); i-- > 0;) {
    prefer(&Trial::passes, finding.trial.passes.Without(kPasses[i].pass));
  }
}

void Investigator::Shrink(Finding& finding) {
  // Haste can mistake a slow trial for a hang, so its result is checked, and the work done again
  // with more patience if need be.
  for (const double patience : {kHaste, kCare}) {
    // A quarter of what is left is kept for the check and the blame.
    const absl::Time deadline =
        absl::Now() + std::min(kMaxShrinkingTime, (deadline_ - absl::Now()) * 0.75);
    Finding shrunk = finding;
    ShrinkTrial(shrunk, patience);
    while (ShrinkSpecimen(shrunk, patience, deadline)) ShrinkTrial(shrunk, patience);
    if (const auto failure = Try({shrunk.specimen, Interpret(shrunk.specimen)}, shrunk.trial)) {
      shrunk.failure = *failure;
      finding = std::move(shrunk);
      return;
    }
  }
  if (!Try({finding.specimen, Interpret(finding.specimen)}, finding.trial) && !IsOutOfTime()) {
    finding.failure.detail += " (but not when run again in a new process)";
  }
}

}  // namespace bfbench::fuzz
