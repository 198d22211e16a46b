// Times every runner on every program in interleaved rounds, and checks the output of each sample.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "harness/gate/gate.h"
#include "harness/gate/witnesses.h"
#include "harness/profile/survey.h"
#include "harness/runners/runner.h"
#include "harness/system/text.h"
#include "harness/timing/op_counter.h"
#include "harness/timing/schedule.h"
#include "harness/timing/stopwatch.h"

namespace bfbench {

class Timer {
 public:
  // Gets each sample as soon as it has been taken.
  using Recorder = std::function<absl::Status(const Sample&)>;

  Timer(RunIdentity identity, const Bounds& bounds, const Schedule& schedule, Recorder record);

  // A runner with a failure in `gate`, which has a record for each, is not run on any
  // program. The programs and the runners outlive the timer.
  absl::Status Add(std::span<const Case> programs, const Runners& runners,
                   std::span<const GateRecord> gate, Surveyor& surveyor);

  absl::Status Run();

  // These hold what was measured even after an error or an interrupt.
  std::span<const Sample> samples() const { return samples_; }
  // Whether some output matched an independent expectation, or that of an independent entrant.
  bool has_confirmed() const;
  std::string BenchmarkJson(std::span<const std::string> context = {}) const {
    return stopwatch_.Json(context);
  }

 private:
  struct Pair {
    const Case* program;
    Runner* runner;
    Sample blank;  // What all its samples have in common.

    std::string name() const { return Printable(program->name + "/" + runner->identity().label); }
  };

  absl::Status CountOps(Pair& pair);
  absl::StatusOr<std::optional<Usage>> TakeSample(size_t index);
  Judgement Hear(const Pair& pair, const Attempt& attempt);
  absl::Status RecordDispute(size_t index, const Judgement& dispute);
  absl::Status RecordFailure(size_t index, const Judgement& judgement);
  absl::Status Record(size_t index, Sample sample);

  RunIdentity identity_;
  Bounds bounds_;
  Schedule schedule_;
  Recorder record_;

  std::vector<Pair> pairs_;
  std::vector<PairHistory> histories_;  // Indexed like pairs_.
  std::vector<Sample> samples_;
  std::map<const Case*, Witnesses> witnesses_;  // For programs that have no expected output.
  Stopwatch stopwatch_;
  OpCounter op_counter_;
  int round_ = 0;
};

}  // namespace bfbench
