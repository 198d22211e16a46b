#include "harness/gate/reference.h"

#include "backends/registry.h"
#include "frontend/parser.h"
#include "harness/corpus/commands.h"
#include "harness/fuzz/specimen.h"
#include "harness/runners/in_process.h"
#include "harness/system/isolate.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Five to ten seconds' worth. A count and not a time, so that a busy machine changes no verdict.
constexpr uint64_t kMaxReferenceSteps = 2'000'000'000;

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
  // The first byte of the reply says whether the program halted.
  const auto interpret = [&] {
    const fuzz::Specimen specimen = {OnlyCommands(program.text.view()),
                                     std::string(program.input_bytes()), program.dialect()};
    const fuzz::Behaviour seen = Interpret(specimen, kMaxReferenceSteps, kMaxUnexpectedOutput);
    return seen.fate == fuzz::Fate::kHalts ? "1" + seen.output : "0";
  };
  BFBENCH_ASSIGN_OR_RETURN(const Isolated child, Isolate(interpret, bounds.timeout_seconds));
  if (child.fate == Isolated::Fate::kReturned && child.reply.starts_with('1')) {
    program.expected_output = Bytes(child.reply.substr(1));
    program.expectation = "reference";
  }
  return absl::OkStatus();
}

absl::StatusOr<std::optional<ReferenceState>> FindReferenceState(const Case& program,
                                                                 const Bounds& bounds) {
  if (program.settings.outcome != Expected::kOk || !program.expected_output || program.misfit) {
    return std::nullopt;
  }
  const Backend& plainest = *Backends().front();
  BFBENCH_ASSIGN_OR_RETURN(const Attempt attempt,
                           RunInProcess(plainest, program, ForAMoment(bounds)));
  if (!attempt.state || !Judge(program, attempt).ok()) return std::nullopt;
  return ReferenceState{std::string(plainest.name), *attempt.state};
}

}  // namespace bfbench
