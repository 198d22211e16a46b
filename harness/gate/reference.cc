#include "harness/gate/reference.h"

#include "backends/registry.h"
#include "frontend/parser.h"
#include "harness/gate/judgement.h"
#include "harness/runners/in_process.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

Bounds ForAMoment(Bounds bounds) {
  constexpr double kMomentSeconds = 1;
  if (bounds.timeout_seconds == 0 || bounds.timeout_seconds > kMomentSeconds) {
    bounds.timeout_seconds = kMomentSeconds;
  }
  return bounds;
}

}  // namespace

absl::Status CheckSyntax(const Case& program) {
  if (program.settings.outcome == Expected::kSyntaxError) return absl::OkStatus();
  return Parse(program.source(), program.dialect(), Runs::kFolded).status();
}

absl::Status SupplyExpectedOutput(Case& program, const Bounds& bounds) {
  if (program.expected_output || program.settings.outcome != Expected::kOk) return absl::OkStatus();
  for (const Backend* backend : Backends()) {
    if (!IsInAll(*backend)) continue;
    BFBENCH_ASSIGN_OR_RETURN(
        Attempt attempt, RunInProcess(*backend, program,
                                      backend == &FastestBackend() ? bounds : ForAMoment(bounds)));
    if (attempt.halted()) program.expected_output = Bytes(std::move(attempt.output));
    if (attempt.end != Attempt::End::kTimeout && attempt.end != Attempt::End::kCrashed) break;
  }
  return absl::OkStatus();
}

absl::StatusOr<std::optional<ReferenceState>> FindReferenceState(const Case& program,
                                                                 const Bounds& bounds) {
  if (program.settings.outcome != Expected::kOk) return std::nullopt;
  const Backend& plainest = *Backends().front();
  BFBENCH_ASSIGN_OR_RETURN(const Attempt attempt,
                           RunInProcess(plainest, program, ForAMoment(bounds)));
  if (!attempt.state || !Judge(program, attempt).ok()) return std::nullopt;
  return ReferenceState{std::string(plainest.name), *attempt.state};
}

}  // namespace bfbench
