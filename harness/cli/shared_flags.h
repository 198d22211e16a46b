// The flags that mean the same to several commands.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "backends/backend.h"
#include "harness/cli/flags.h"
#include "harness/corpus/case.h"

namespace bfbench {

// --cell-bits, --eof, --bang-input and --debug-hash.
void DeclareDialectFlags(Flags& flags, Overrides& overrides);

// One program, as FILE or -e CODE, with the dialect flags.
class ProgramFlags {
 public:
  using Loader = absl::StatusOr<Case> (*)(const std::string& path, const Overrides& overrides);

  void Declare(Flags& flags,
               std::string_view file_help = "The program, or - to read it from standard input");

  absl::StatusOr<Case> Load(Loader load_file = LoadProgram) const;

 private:
  std::vector<std::string> files_;
  std::optional<std::string> code_;
  Overrides overrides_;
};

// --tape-cells, --eof-reads and --timeout.
struct LimitFlags {
  uint64_t tape_cells = kDefaultTapeCells;
  Limits limits;

  void Declare(Flags& flags,
               std::string_view timeout_help = "Stop a run after this long (default: no limit)");
};

// --passes, --disable, --vectors and --warm-up, and --opt for commands that take one level.
struct CompileFlags {
  std::optional<int> level;
  std::optional<PassSet> passes;
  PassSet disabled;
  std::optional<Vectors> vectors;
  Options options;
  bool runs_code = true;  // If not, --vectors also takes those that this machine lacks.

  void Declare(Flags& flags);
  void DeclareWithoutOpt(Flags& flags);

  Options For(const Backend& backend, const Dialect& dialect) const;
};

// Fails when both --opt and --passes were given.
absl::Status CheckChoiceOfPasses(bool has_level, const std::optional<PassSet>& passes);

// One backend, which works on this machine.
absl::StatusOr<const Backend*> ParseBackend(std::string_view name);

// A comma-separated list, in which `all` may stand. Holds no backend twice.
absl::StatusOr<std::vector<const Backend*>> ParseBackends(std::string_view list);

absl::StatusOr<int> ParseOptLevel(std::string_view text);
absl::StatusOr<Pass> ParsePass(std::string_view name);
// A comma-separated list, or `none`.
absl::StatusOr<PassSet> ParsePasses(std::string_view list);
// A kind that this machine has.
absl::StatusOr<Vectors> ParseVectors(std::string_view name);

}  // namespace bfbench
