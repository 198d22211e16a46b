#include "harness/cli/shared_flags.h"

#include <algorithm>

#include "backends/registry.h"
#include "harness/corpus/names.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

absl::StatusOr<Vectors> ParseAnyVectors(std::string_view name) {
  BFBENCH_ASSIGN_OR_RETURN(const size_t index, Choose(kVectorsNames, name));
  return static_cast<Vectors>(index);
}

}  // namespace

void DeclareDialectFlags(Flags& flags, Overrides& overrides) {
  flags.Parsed("--cell-bits", "BITS", "8 (default), 16, 32 or 64; beats NAME.toml",
               overrides.cell_bits, ParseCellBits);
  flags.Parsed("--eof", "RULE",
               "What , stores at the end of input: zero (default), unchanged or minus-one",
               overrides.eof, ParseEofRule);
  flags.Switch("--bang-input", "Take what follows the first ! as the input", overrides.bang_input);
  flags.Switch("--debug-hash", "Make # print the tape near the pointer to standard error",
               overrides.debug_hash);
}

void ProgramFlags::Declare(Flags& flags, std::string_view file_help) {
  flags.Add(Operands{"FILE", file_help, 0, 1, &files_});
  flags.Parsed("-e", "CODE", "Take this code instead of a file", code_,
               [](std::string_view code) { return absl::StatusOr<std::string>(code); });
  DeclareDialectFlags(flags, overrides_);
}

absl::StatusOr<Case> ProgramFlags::Load(Loader load_file) const {
  if (files_.empty() != code_.has_value()) {
    return absl::InvalidArgumentError("give either a FILE or -e CODE");
  }
  return code_ ? MakeCase("-e", Bytes(*code_), overrides_) : load_file(files_[0], overrides_);
}

void LimitFlags::Declare(Flags& flags, std::string_view timeout_help) {
  flags.Count("--tape-cells", "Cells on each side of the start (default 67108864)", tape_cells, 1,
              kMaxTapeCells);
  flags.Count("--eof-reads", "Reads allowed past the end of input (default 100000)",
              limits.reads_past_end, 0, std::numeric_limits<uint64_t>::max());
  flags.Parsed("--timeout", "SECONDS", timeout_help, limits.timeout_seconds, ParseAmount);
}

void CompileFlags::Declare(Flags& flags) {
  flags.Parsed("--opt", "LEVEL", "Optimisation level, 0 to 3 (default: the backend's own)", level,
               ParseOptLevel);
  DeclareWithoutOpt(flags);
}

void CompileFlags::DeclareWithoutOpt(Flags& flags) {
  flags.Parsed("--passes", "LIST", "Run exactly these passes, or none, instead of a level's",
               passes, ParsePasses);
  flags.Parsed("--disable", "LIST", "Leave these passes out", disabled, ParsePasses);
  flags.Parsed("--vectors", "KIND", "none, sse2, avx2, avx512 or neon (default: the CPU's widest)",
               vectors, runs_code ? ParseVectors : ParseAnyVectors);
  flags.Parsed("--warm-up", "FACTOR",
               "Scale how long a loop is interpreted before it is compiled (default 1)",
               options.warm_up, ParseAmount);
  flags.Count("--registers", "The most registers that native code keeps values in",
              options.registers, 0, std::numeric_limits<int>::max());
}

Options CompileFlags::For(const Backend& backend, const Dialect& dialect) const {
  Options chosen = options;
  chosen.dialect = dialect;
  if (vectors) chosen.vectors = *vectors;
  chosen.passes =
      passes.value_or(PassSet::Level(level.value_or(backend.default_level))).Without(disabled);
  return chosen;
}

absl::Status CheckChoiceOfPasses(bool has_level, const std::optional<PassSet>& passes) {
  if (!has_level || !passes) return absl::OkStatus();
  return absl::InvalidArgumentError("--passes and --opt both choose the passes; give one of them");
}

absl::StatusOr<const Backend*> ParseBackend(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Backend* backend : Backends()) names.push_back(backend->name);
  BFBENCH_ASSIGN_OR_RETURN(const size_t index, Choose(names, name));
  BFBENCH_RETURN_IF_ERROR(Backends()[index]->availability());
  return Backends()[index];
}

absl::StatusOr<std::vector<const Backend*>> ParseBackends(std::string_view list) {
  std::vector<const Backend*> backends;
  const auto add = [&](const Backend* backend) {
    if (std::ranges::count(backends, backend) == 0) backends.push_back(backend);
  };
  for (const std::string_view name : SplitList(list)) {
    if (name == "all") {
      for (const Backend* backend : Backends()) {
        if (IsInAll(*backend)) add(backend);
      }
    } else {
      BFBENCH_ASSIGN_OR_RETURN(const Backend* backend, ParseBackend(name));
      add(backend);
    }
  }
  return backends;
}

absl::StatusOr<int> ParseOptLevel(std::string_view text) {
  BFBENCH_ASSIGN_OR_RETURN(const uint64_t level, ParseCount(text, 0, kMaxOptLevel));
  return static_cast<int>(level);
}

absl::StatusOr<Pass> ParsePass(std::string_view name) {
  std::array<std::string_view, kPasses.size()> names;
  std::ranges::transform(kPasses, names.begin(), &PassInfo::name);
  BFBENCH_ASSIGN_OR_RETURN(const size_t index, Choose(names, name));
  return kPasses[index].pass;
}

absl::StatusOr<PassSet> ParsePasses(std::string_view list) {
  PassSet passes;
  if (list == "none") return passes;
  for (const std::string_view name : SplitList(list)) {
    BFBENCH_ASSIGN_OR_RETURN(const Pass pass, ParsePass(name));
    passes = passes.With(pass);
  }
  return passes;
}

absl::StatusOr<Vectors> ParseVectors(std::string_view name) {
  BFBENCH_ASSIGN_OR_RETURN(const Vectors vectors, ParseAnyVectors(name));
  BFBENCH_RETURN_IF_ERROR(CheckAvailable(vectors));
  return vectors;
}

}  // namespace bfbench
