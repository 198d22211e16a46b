// Turns a failure into something that a person can act on: a small program, and whom to blame.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/clock.h"
#include "harness/fuzz/specimen.h"
#include "harness/fuzz/worker.h"

namespace bfbench::fuzz {

struct Finding {
  Specimen specimen;
  Trial trial;
  Failure failure;
  std::string culprit = {};  // Such as "pass multiply" or "backend jit".
};

// How many times ExpectedSeconds a trial may take before it is a hang beyond doubt.
inline constexpr double kPatience = 100;

// Every trial runs in `worker`, so none can harm the caller.
class Investigator {
 public:
  // A failure that a second backend from `witnesses` shares is blamed on the passes. At the
  // deadline, every trial is cut short and a finding stays as it is.
  Investigator(Worker& worker, std::span<const Backend* const> witnesses,
               Noise noise = Noise::kDiscarded, absl::Time deadline = absl::InfiniteFuture())
      : worker_(worker), witnesses_(witnesses), noise_(noise), deadline_(deadline) {}

  std::optional<Failure> Try(const Sample& sample, const Trial& trial, double patience = kPatience);

  // Names the culprit.
  void Blame(Finding& finding);

  // Makes the program, its input and the switches as simple as they can be while something fails.
  void Shrink(Finding& finding);

  // Not OK once a process could not be started or the user has interrupted, which voids the answers
  // since.
  const absl::Status& status() const { return status_; }

  // Whether the deadline or an interrupt has put an end to trials.
  bool IsOutOfTime() const { return absl::Now() >= deadline_ || !status_.ok(); }

 private:
  std::optional<Failure> Run(Worker::Work work, absl::Time deadline);
  std::optional<std::string> BlameSharedCode(const Finding& finding);
  bool StillFails(const Finding& finding, const Trial& trial, double patience);
  bool ShrinkSpecimen(Finding& finding, double patience, absl::Time deadline);
  void ShrinkTrial(Finding& finding, double patience);

  Worker& worker_;
  std::span<const Backend* const> witnesses_;
  Noise noise_;
  absl::Time deadline_;
  absl::Status status_;
};

}  // namespace bfbench::fuzz
