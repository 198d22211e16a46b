#include "harness/engines/engine_runner.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "backends/registry.h"
#include "harness/corpus/names.h"
#include "harness/runners/in_process.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

constexpr int kUsualCellBits = Dialect().cell_bits;

}  // namespace

absl::StatusOr<std::unique_ptr<EngineRunner>> EngineRunner::Create(EngineSpec spec,
                                                                   Surveyor& surveyor,
                                                                   double probe_seconds) {
  BFBENCH_ASSIGN_OR_RETURN(Engine engine, Engine::Create(std::move(spec)));
  auto runner = std::make_unique<EngineRunner>(std::move(engine), surveyor, probe_seconds);
  BFBENCH_RETURN_IF_ERROR(runner->DialectFor(kUsualCellBits).status());
  return runner;
}

EngineRunner::EngineRunner(Engine engine, Surveyor& surveyor, double probe_seconds)
    : Runner({.name = engine.name(), .measured = Measured::kWholeProcess}),
      engine_(std::move(engine)),
      surveyor_(surveyor),
      probe_seconds_(probe_seconds) {}

absl::StatusOr<Attempt> EngineRunner::Try(const Case& program, const Bounds& bounds,
                                          Purpose /*purpose*/) {
  if (program.settings.outcome != Expected::kOk) {
    return Attempt{Attempt::End::kUnsupported, "tests an error, which the language leaves open"};
  }
  const Dialect& dialect = program.dialect();
  const auto key = std::tuple(Fingerprint(program), dialect.cell_bits, dialect.eof);
  if (!obstacles_.contains(key)) {
    BFBENCH_ASSIGN_OR_RETURN(obstacles_[key], FindObstacle(program, bounds));
  }
  if (const Obstacle& obstacle = obstacles_[key]) {
    return Attempt{Attempt::End::kUnsupported, *obstacle};
  }
  return engine_.Run(program.text.view(), program.input_bytes(), dialect.cell_bits, bounds);
}

absl::StatusOr<EngineDialect> EngineRunner::DialectFor(int cell_bits) {
  if (!engine_.takes_cell_bits()) cell_bits = kUsualCellBits;
  if (!dialects_.contains(cell_bits)) {
    BFBENCH_ASSIGN_OR_RETURN(dialects_[cell_bits],
                             ProbeDialect(engine_, cell_bits, probe_seconds_));
    PrintNote(
        absl::StrCat(engine_.name(),
                     engine_.takes_cell_bits() ? absl::StrCat(" (cell_bits ", cell_bits, ")") : "",
                     ": ", Describe(dialects_[cell_bits])));
  }
  return dialects_[cell_bits];
}

absl::StatusOr<EngineRunner::Obstacle> EngineRunner::FindObstacle(const Case& program,
                                                                  const Bounds& bounds) {
  // An engine that fails everything has no dialect to excuse it.
  if (dialects_.at(kUsualCellBits).failure) return std::nullopt;
  const Dialect& wanted = program.dialect();
  BFBENCH_ASSIGN_OR_RETURN(const EngineDialect offered, DialectFor(wanted.cell_bits));
  const std::string needs_width = absl::StrCat("needs ", wanted.cell_bits, "-bit cells");
  if (offered.failure) return needs_width;
  if (!offered.raw_input && !IsPlainText(program.input_bytes())) return "needs raw bytes of input";
  if (!offered.raw_output && program.expected_output &&
      !IsPlainText(program.expected_output->view())) {
    return "needs raw bytes of output";
  }

  BFBENCH_ASSIGN_OR_RETURN(const Demands demands, surveyor_.Survey(program));
  if (!offered.wraps && demands.wraps) return needs_width + " that wrap";
  BFBENCH_ASSIGN_OR_RETURN(const bool tape_suffices,
                           TapeSuffices(offered, wanted.cell_bits, demands));
  if (!tape_suffices) {
    return absl::StrCat("needs more tape",
                        -demands.leftmost > offered.cells_left ? " to the left" : "", " (cells ",
                        demands.leftmost, " to ", demands.rightmost, ")");
  }
  BFBENCH_ASSIGN_OR_RETURN(const bool width_suits,
                           RunsAlike(program, demands, offered.cell_bits, wanted.eof, bounds));
  if (!width_suits) return needs_width;

  const std::string needs_eof = "needs eof=" + Name(wanted.eof);
  if (demands.halted && !demands.reads_past_end) return std::nullopt;
  if (!offered.eof) return demands.reads_past_end ? Obstacle(needs_eof) : std::nullopt;
  BFBENCH_ASSIGN_OR_RETURN(const bool eof_suits,
                           RunsAlike(program, demands, offered.cell_bits, *offered.eof, bounds));
  return eof_suits ? std::nullopt : Obstacle(needs_eof);
}

// The same output is not enough: `-[-]` prints the same with wider cells, but hours later.
absl::StatusOr<bool> EngineRunner::RunsAlike(const Case& program, const Demands& demands,
                                             int cell_bits, EofRule eof, const Bounds& bounds) {
  if (cell_bits == program.dialect().cell_bits && eof == program.dialect().eof) return true;
  Case variant = program;
  variant.settings.dialect = {cell_bits, eof};
  const double max_commands = 2 * demands.commands;
  // Every step is at least one command.
  const auto max_steps = static_cast<int64_t>(std::min<double>(max_commands, Surveyor::kMaxSteps));
  BFBENCH_ASSIGN_OR_RETURN(const Demands other, surveyor_.Survey(variant, max_steps));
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

absl::StatusOr<bool> EngineRunner::TapeSuffices(const EngineDialect& dialect, int cell_bits,
                                                const Demands& demands) {
  if (dialect.Holds(demands.leftmost, demands.rightmost)) return true;
  if (dialect.cells_right < kLongestProbedTape) return false;
  // No end was found to the right, so this program's distances are worth a probe of their own.
  if (-demands.leftmost > dialect.cells_left) {
    if (dialect.cells_left < kLongestProbedTape) return false;
    BFBENCH_ASSIGN_OR_RETURN(const bool reaches,
                             ProbeTape(engine_, cell_bits, demands.leftmost, probe_seconds_));
    if (!reaches) return false;
  }
  return ProbeTape(engine_, cell_bits, demands.rightmost - demands.leftmost, probe_seconds_);
}

}  // namespace bfbench
