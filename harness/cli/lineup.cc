#include "harness/cli/lineup.h"

#include <algorithm>
#include <set>

#include "backends/registry.h"
#include "harness/cli/engine_flags.h"
#include "harness/corpus/corpus.h"
#include "harness/corpus/names.h"
#include "harness/engines/engine_runner.h"
#include "harness/engines/sizing.h"
#include "harness/gate/dialects.h"
#include "harness/gate/reference.h"
#include "harness/runners/backend_runner.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

absl::StatusOr<std::vector<int>> ParseOptLevels(std::string_view list) {
  std::set<int> levels;
  for (const std::string_view text : SplitList(list)) {
    BFBENCH_ASSIGN_OR_RETURN(const int level, ParseOptLevel(text));
    levels.insert(level);
  }
  return std::vector(levels.begin(), levels.end());
}

absl::StatusOr<std::vector<const Backend*>> ParseBackendsOrNone(std::string_view list) {
  if (list == "none") return std::vector<const Backend*>();
  return ParseBackends(list);
}

bool HasSize(const Case& program) { return !program.size.empty(); }

}  // namespace

void Lineup::Declare(Flags& flags, std::string_view paths_help, DialectOf scope) {
  flags.Add(Operands{"PATH", paths_help, 0, Operands::kAny, &paths_});
  flags.Parsed("--backend", "LIST", "Backends, separated by commas, all (default) or none",
               backends_, ParseBackendsOrNone);
  flags.Parsed("--size", "SIZE",
               "Of the bundled benchmarks: small, medium or large (default: medium, or what suits "
               "the engines)",
               size_, [](std::string_view name) { return ChooseAs<Size>(kSizeNames, name); });
  flags.Parsed("--opt", "LIST", "Optimisation levels, 0 to 3 (default: each backend's own)",
               levels_, ParseOptLevels);
  flags.Switch("--ablate", "Also leave each pass out in turn, by default on the fastest backend",
               ablate_);
  flags.Switch("--cumulative",
               "Switch the passes on one after another, by default on the fastest backend",
               cumulative_);
  DeclareEngineFlags(flags, engines_);
  if (scope == DialectOf::kEnginesToo) {
    DeclareDialectOfEngines(flags);
  } else {
    DeclareDialectFlags(flags, overrides_);
  }
  compile_.DeclareWithoutOpt(flags);
  limit_.Declare(flags, "Give up on a run after this long (default 30; 0 for never)");
}

void Lineup::DeclareDialectOfEngines(Flags& flags) {
  Flags shared;
  DeclareDialectFlags(shared, overrides_);
  for (Flag flag : shared.flags()) {
    if (flag.name == "--cell-bits") {
      flag.help = "8, 16, 32 or 64; beats NAME.toml, and every engine must have it";
      flag.set = [this](std::string_view text) -> absl::Status {
        BFBENCH_ASSIGN_OR_RETURN(overrides_.cell_bits, ParseCellBits(text));
        of_all_engines_.cell_bits = overrides_.cell_bits;
        return absl::OkStatus();
      };
    } else if (flag.name == "--eof") {
      flag.help =
          "zero, unchanged or minus-one, likewise; for engines alone, halt, error or no-input";
      flag.set = [this](std::string_view text) -> absl::Status {
        BFBENCH_ASSIGN_OR_RETURN(of_all_engines_.eof, ChooseAs<EngineEof>(kEngineEofNames, text));
        overrides_.eof = ToEofRule(*of_all_engines_.eof);
        return absl::OkStatus();
      };
    }
    flags.Add(flag);
  }
}

absl::StatusOr<std::vector<Case>> Lineup::LoadPrograms(const std::string& default_folder) const {
  BFBENCH_ASSIGN_OR_RETURN(
      std::vector<Case> programs,
      LoadCorpus(paths_.empty() ? std::vector{default_folder} : paths_, overrides_));
  for (const Case& program : programs) BFBENCH_RETURN_IF_ERROR(CheckSyntax(program));
  if (size_ && std::ranges::none_of(programs, HasSize)) {
    return absl::InvalidArgumentError("--size is for the bundled benchmarks, and none was chosen");
  }
  Progress progress;
  double done = 0;
  for (Case& program : programs) {
    progress.Tick(done++ / static_cast<double>(programs.size()),
                  "finding the output of " + program.name);
    if (size_) BFBENCH_RETURN_IF_ERROR(Resize(program, *size_));
    BFBENCH_RETURN_IF_ERROR(CheckRecordedDialect(program, bounds()));
    BFBENCH_RETURN_IF_ERROR(SupplyExpectedOutput(program, bounds()));
  }
  return programs;
}

absl::StatusOr<Runners> Lineup::MakeRunners(Surveyor& surveyor) const {
  BFBENCH_RETURN_IF_ERROR(CheckChoiceOfPasses(!levels_.empty(), compile_.passes));
  if (ablate_ && cumulative_) {
    return absl::InvalidArgumentError(
        "--ablate and --cumulative both choose the passes; give one of them");
  }
  const std::vector<const Backend*> backends = backends_.value_or(
      ablate_ || cumulative_ ? std::vector{&FastestBackend()} : *ParseBackends("all"));
  if (of_all_engines_.eof && !overrides_.eof && engines_.empty()) {
    return absl::InvalidArgumentError("--eof=" + Name(*of_all_engines_.eof) +
                                      " describes an engine, and there is none");
  }
  if (backends.empty() && engines_.empty()) {
    return absl::InvalidArgumentError("--backend=none leaves nothing to run; add an --engine");
  }

  Runners runners;
  for (const Backend* backend : backends) {
    // Results describe any set of passes as the top level less some.
    const int own_level = compile_.passes ? kMaxOptLevel : backend->default_level;
    for (const int level : levels_.empty() ? std::vector{own_level} : levels_) {
      AddBackend(*backend, level, runners);
    }
  }
  for (EngineSpec spec : engines_) {
    if (of_all_engines_.cell_bits) spec.declared.cell_bits = of_all_engines_.cell_bits;
    if (of_all_engines_.eof) spec.declared.eof = of_all_engines_.eof;
    BFBENCH_ASSIGN_OR_RETURN(runners.emplace_back(),
                             EngineRunner::Create(spec, surveyor, quick_bounds().timeout_seconds));
  }
  return runners;
}

void Lineup::AddBackend(const Backend& backend, int level, Runners& runners) const {
  CompileFlags compile = compile_;
  compile.level = level;
  const Options options = compile.For(backend, {});
  const Measured measured = engines_.empty() ? Measured::kInProcess : Measured::kWholeProcess;
  const auto add = [&](PassSet passes, std::string_view pass_on) {
    Options chosen = options;
    chosen.passes = passes;
    runners.push_back(
        std::make_unique<BackendRunner>(backend, level, chosen, measured, std::string(pass_on)));
  };
  add(cumulative_ ? PassSet() : options.passes, cumulative_ ? "none" : "");
  for (const PassInfo& info : kPasses) {
    if (!options.passes.Has(info.pass)) continue;
    if (ablate_) add(options.passes.Without(info.pass), "");
    if (cumulative_) add(options.passes.UpTo(info.pass), info.name);
  }
}

absl::Status Lineup::FitSize(std::vector<Case>& programs, const Runners& runners,
                             std::span<const GateRecord> gate) const {
  if (size_ || engines_.empty() || std::ranges::none_of(programs, HasSize)) return absl::OkStatus();
  std::vector<Runner*> timed;
  for (size_t index = 0; index < runners.size(); ++index) {
    if (gate[index].failures.empty()) timed.push_back(runners[index].get());
  }
  if (timed.empty()) return absl::OkStatus();
  BFBENCH_ASSIGN_OR_RETURN(const SizeChoice choice, ChooseSize(programs, timed, bounds()));
  PrintNote("Size: " + Name(choice.size) + ", as " + choice.reason + "; --size chooses another.");
  for (Case& program : programs) BFBENCH_RETURN_IF_ERROR(Resize(program, choice.size));
  return absl::OkStatus();
}

Bounds Lineup::bounds() const {
  return {limit_.limits.timeout_seconds, limit_.tape_cells, limit_.limits.reads_past_end};
}

Bounds Lineup::quick_bounds() const {
  // A short --timeout is meant for long programs, and must not fail a slow start-up.
  constexpr double kShortest = 3;
  constexpr double kLongest = 10;
  // Walking to the end of the usual tape would take the programs that test its limit as long as
  // all the others together.
  constexpr uint64_t kTapeCells = uint64_t{1} << 20;
  const double asked = limit_.limits.timeout_seconds;
  return {asked == 0 ? kLongest : std::clamp(asked, kShortest, kLongest), kTapeCells};
}

Bounds Lineup::gate_bounds() const {
  Bounds bounds = quick_bounds();
  const double asked = limit_.limits.timeout_seconds;
  if (asked > kDefaultTimeoutSeconds) bounds.timeout_seconds = asked;
  return bounds;
}

}  // namespace bfbench
