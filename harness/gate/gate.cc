#include "harness/gate/gate.h"

#include <algorithm>

#include "harness/gate/reference.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

bool IsHopeless(const GateRecord& record, GiveUp give_up) {
  constexpr int kSeveral = 3;
  if (give_up == GiveUp::kAtFirstFailure) return !record.failures.empty();
  return std::ranges::count_if(record.failures, [](const GateRecord::Entry& failure) {
           return failure.judgement.status == SampleStatus::kTimeout;
         }) >= kSeveral;
}

// Where there is no reference yet, the first backend to pass becomes it.
absl::StatusOr<Judgement> Check(const Case& program, Runner& runner, const Bounds& bounds,
                                std::optional<ReferenceState>& reference) {
  BFBENCH_ASSIGN_OR_RETURN(const Attempt attempt, runner.Try(program, bounds, Purpose::kChecking));
  Judgement judgement = Judge(program, attempt);
  if (!judgement.ok() || !attempt.state) return judgement;
  if (!reference) reference = {runner.identity().label, *attempt.state};
  return Judge(*attempt.state, reference->state, reference->backend);
}

}  // namespace

absl::StatusOr<std::vector<GateRecord>> RunGate(std::span<const Case> programs,
                                                const Runners& runners, const Bounds& bounds,
                                                GiveUp give_up) {
  std::vector<GateRecord> records(runners.size());
  Progress progress;
  double done = 0;
  for (const Case& program : programs) {
    progress.Show(done++ / static_cast<double>(programs.size()), "checking " + program.name);
    const Bounds own_bounds = BoundsFor(program, bounds);
    BFBENCH_ASSIGN_OR_RETURN(std::optional<ReferenceState> reference,
                             FindReferenceState(program, own_bounds));
    for (size_t index = 0; index < runners.size(); ++index) {
      GateRecord& record = records[index];
      if (IsHopeless(record, give_up)) {
        ++record.not_tried;
        continue;
      }
      BFBENCH_ASSIGN_OR_RETURN(const Judgement judgement,
                               Check(program, *runners[index], own_bounds, reference));
      if (judgement.ok()) {
        ++record.passed;
      } else if (judgement.status == SampleStatus::kUnsupported) {
        record.unsupported.push_back({&program, judgement});
      } else {
        record.failures.push_back({&program, judgement});
        PrintNote(DescribeJudgement(runners[index]->identity().label, program, judgement));
      }
    }
  }
  return records;
}

}  // namespace bfbench
