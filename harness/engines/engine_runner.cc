#include "harness/engines/engine_runner.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "harness/corpus/commands.h"
#include "harness/corpus/names.h"
#include "harness/engines/probes/limits.h"
#include "harness/engines/probes/probe.h"
#include "harness/gate/dialects.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

constexpr int kUsualCellBits = Dialect().cell_bits;

Attempt Unsupported(std::string reason) { return {Attempt::End::kUnsupported, std::move(reason)}; }

}  // namespace

absl::StatusOr<std::unique_ptr<EngineRunner>> EngineRunner::Create(EngineSpec spec,
                                                                   Surveyor& surveyor,
                                                                   double probe_seconds) {
  BFBENCH_ASSIGN_OR_RETURN(Engine engine, Engine::Create(std::move(spec)));
  auto runner = std::make_unique<EngineRunner>(std::move(engine), surveyor, probe_seconds);
  BFBENCH_ASSIGN_OR_RETURN(const EngineDialect dialect,
                           runner->DialectOf(runner->ModeFor(kUsualCellBits)));
  runner->mutable_identity().dialect = Describe(dialect);
  if (!dialect.flaw) BFBENCH_RETURN_IF_ERROR(runner->MeasureStartup());
  return runner;
}

EngineRunner::EngineRunner(Engine engine, Surveyor& surveyor, double probe_seconds)
    : Runner({.name = engine.name(),
              .measured = Measured::kWholeProcess,
              .command = engine.spec().Commands()}),
      engine_(std::move(engine)),
      surveyor_(surveyor),
      probe_seconds_(probe_seconds) {}

absl::StatusOr<Attempt> EngineRunner::Try(const Case& program, const Bounds& bounds,
                                          Purpose /*purpose*/) {
  if (program.settings.outcome != Expected::kOk) {
    return Unsupported("tests an error, which the language leaves open");
  }
  const Dialect& dialect = program.dialect();
  const auto key = std::tuple(Fingerprint(program), dialect.cell_bits, dialect.eof);
  if (!obstacles_.contains(key)) {
    BFBENCH_ASSIGN_OR_RETURN(obstacles_[key], FindObstacle(program, bounds));
  }
  if (const Obstacle& obstacle = obstacles_[key]) return Unsupported(*obstacle);

  const std::string commands = OnlyCommands(program.text.view());
  const Job job = {commands, program.input_bytes(), ModeFor(dialect.cell_bits)};
  BFBENCH_ASSIGN_OR_RETURN(EngineAttempt attempt, engine_.Run(job, bounds));
  const bool is_right = attempt.halted() && (!program.expected_output ||
                                             attempt.output == program.expected_output->view());
  if (is_right || identity().flaw) return attempt;
  BFBENCH_ASSIGN_OR_RETURN(const Obstacle limit, FindLimit(engine_, job, attempt, probe_seconds_));
  if (limit) return Unsupported(*limit);
  return attempt;
}

int EngineRunner::ModeFor(int cell_bits) const {
  return engine_.spec().declared.cell_bits.value_or(engine_.takes_cell_bits() ? cell_bits
                                                                              : kUsualCellBits);
}

absl::StatusOr<EngineDialect> EngineRunner::DialectOf(int mode) {
  if (dialects_.contains(mode)) return dialects_[mode];
  const bool is_first = dialects_.empty();
  BFBENCH_ASSIGN_OR_RETURN(dialects_[mode], ProbeDialect(engine_, mode, probe_seconds_));
  const EngineDialect& dialect = dialects_[mode];
  // An engine need not offer every width.
  const bool lacks_mode = dialect.refuses_all && !is_first;
  if (!lacks_mode && !identity().flaw) mutable_identity().flaw = dialect.flaw;
  PrintNote(absl::StrCat(engine_.name(),
                         engine_.takes_cell_bits() ? absl::StrCat(" (cell_bits ", mode, ")") : "",
                         ": ", lacks_mode ? "refuses this width" : Describe(dialect)));
  return dialect;
}

absl::Status EngineRunner::MeasureStartup() {
  std::array<uint64_t, 5> times_ns = {};
  for (uint64_t& time_ns : times_ns) {
    BFBENCH_ASSIGN_OR_RETURN(
        const EngineAttempt attempt,
        engine_.Run({.source = "", .cell_bits = ModeFor(kUsualCellBits)}, {probe_seconds_}));
    if (!attempt.halted()) return absl::OkStatus();
    time_ns = attempt.usage.wall_ns;
  }
  std::ranges::sort(times_ns);
  mutable_identity().startup_ns = times_ns[times_ns.size() / 2];
  return absl::OkStatus();
}

absl::StatusOr<EngineRunner::Obstacle> EngineRunner::FindObstacle(const Case& program,
                                                                  const Bounds& bounds) {
  const Dialect& wanted = program.dialect();
  const int mode = ModeFor(wanted.cell_bits);
  BFBENCH_ASSIGN_OR_RETURN(const EngineDialect offered, DialectOf(mode));
  const std::string needs_width = absl::StrCat("needs ", wanted.cell_bits, "-bit cells");
  if (offered.refuses_all && !identity().flaw) return needs_width;
  // A compiler may refuse even a `,` that never runs.
  if (offered.eof == EngineEof::kNoInput &&
      OnlyCommands(program.text.view()).find(',') != std::string::npos) {
    return "needs input";
  }
  if (!offered.Carries(program.input_bytes())) return "needs raw bytes of input";
  if (program.expected_output && !offered.Carries(program.expected_output->view())) {
    return "needs raw bytes of output";
  }

  for (const int bits : {offered.cell_bits, offered.may_be_wider ? 64 : offered.cell_bits}) {
    BFBENCH_ASSIGN_OR_RETURN(
        const bool width_suits,
        RunsAlike(program, InDialect(program, bits, wanted.eof), surveyor_, bounds));
    if (!width_suits) return needs_width;
  }
  BFBENCH_ASSIGN_OR_RETURN(const Demands demands, surveyor_.Survey(program));
  const std::string needs_eof = "needs eof=" + Name(wanted.eof);
  if (demands.reads_past_end && !offered.eof_rule()) return needs_eof;

  const bool may_meet_eof = demands.reads_past_end || !demands.halted;
  const EofRule eof = may_meet_eof ? offered.eof_rule().value_or(wanted.eof) : wanted.eof;
  const Case variant = InDialect(program, offered.cell_bits, eof);
  BFBENCH_ASSIGN_OR_RETURN(const bool eof_suits, RunsAlike(program, variant, surveyor_, bounds));
  if (!eof_suits) return needs_eof;
  return FindUnmetDemand(variant, offered, mode);
}

// `variant` has the engine's width and rule for the end of input.
absl::StatusOr<EngineRunner::Obstacle> EngineRunner::FindUnmetDemand(const Case& variant,
                                                                     const EngineDialect& offered,
                                                                     int mode) {
  BFBENCH_ASSIGN_OR_RETURN(const Demands demands, surveyor_.Survey(variant));
  // Wide cells that do not wrap may hold a true -1 at the end of input, or their largest value.
  const bool holds_minus_one = demands.reads_past_end && offered.eof == EngineEof::kMinusOne;
  if (offered.overflow != Overflow::kWrap &&
      (demands.wraps || (holds_minus_one && offered.cell_bits > 8))) {
    return "needs cells that wrap";
  }
  if (demands.writes_wide && (!offered.writes_low_byte || offered.io == Io::kText)) {
    return "needs the low byte of a larger value written";
  }
  BFBENCH_ASSIGN_OR_RETURN(const bool tape_suffices, TapeSuffices(offered, mode, demands));
  if (tape_suffices) return std::nullopt;
  return absl::StrCat("needs more tape",
                      -demands.leftmost > offered.cells_left ? " to the left" : "", " (cells ",
                      demands.leftmost, " to ", demands.rightmost, ")");
}

absl::StatusOr<bool> EngineRunner::TapeSuffices(const EngineDialect& dialect, int mode,
                                                const Demands& demands) {
  if (dialect.Holds(demands.leftmost, demands.rightmost)) return true;
  if (engine_.spec().declared.tape_cells || dialect.cells_right + 1 < kLongestProbedTape) {
    return false;
  }
  // No end was found to the right, so this program's distances are worth a probe of their own.
  if (-demands.leftmost > dialect.cells_left) {
    if (dialect.cells_left < kLongestProbedTape) return false;
    BFBENCH_ASSIGN_OR_RETURN(const bool reaches,
                             ProbeReach(engine_, dialect, mode, demands.leftmost, probe_seconds_));
    if (!reaches) return false;
  }
  return ProbeReach(engine_, dialect, mode, demands.rightmost - demands.leftmost, probe_seconds_);
}

}  // namespace bfbench
