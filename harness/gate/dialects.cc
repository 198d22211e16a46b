#include "harness/gate/dialects.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "backends/registry.h"
#include "harness/corpus/names.h"
#include "harness/runners/in_process.h"
#include "harness/system/status_macros.h"

namespace bfbench {

Case InDialect(Case program, int cell_bits, EofRule eof) {
  program.settings.dialect.cell_bits = cell_bits;
  program.settings.dialect.eof = eof;
  return program;
}

absl::StatusOr<bool> RunsAlike(const Case& program, const Case& variant, Surveyor& surveyor,
                               const Bounds& bounds) {
  if (variant.dialect() == program.dialect()) return true;
  BFBENCH_ASSIGN_OR_RETURN(const Demands demands, surveyor.Survey(program));
  const double max_commands = 2 * demands.commands;
  // Every step is at least one command.
  const auto max_steps = static_cast<int64_t>(std::min<double>(max_commands, Surveyor::kMaxSteps));
  BFBENCH_ASSIGN_OR_RETURN(const Demands other, surveyor.Survey(variant, max_steps));
  if (other.halted != demands.halted || other.commands > max_commands ||
      other.output_hash != demands.output_hash || other.leftmost < demands.leftmost ||
      other.rightmost > demands.rightmost) {
    return false;
  }
  if (demands.halted || !program.expected_output) return true;
  // The program is too long to survey to its end.
  BFBENCH_ASSIGN_OR_RETURN(const Attempt attempt, RunInProcess(FastestBackend(), variant, bounds));
  return attempt.halted() && attempt.output == program.expected_output->view();
}

absl::Status CheckRecordedDialect(Case& program, const Bounds& bounds) {
  if (!program.recorded_dialect || !program.expected_output ||
      program.settings.outcome != Expected::kOk) {
    return absl::OkStatus();
  }
  const Dialect& recorded = *program.recorded_dialect;
  Surveyor surveyor;
  BFBENCH_ASSIGN_OR_RETURN(
      const bool alike,
      RunsAlike(InDialect(program, recorded.cell_bits, recorded.eof), program, surveyor, bounds));
  if (alike) return absl::OkStatus();
  program.misfit = recorded.cell_bits != program.dialect().cell_bits
                       ? absl::StrCat("was recorded with ", recorded.cell_bits, "-bit cells")
                       : "was recorded with eof=" + Name(recorded.eof);
  return absl::OkStatus();
}

}  // namespace bfbench
