// The flags of the commands that show results.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "harness/cli/command.h"
#include "harness/results/selection.h"
#include "harness/results/table.h"

namespace bfbench {

// With or without its sign, as in "5%".
absl::StatusOr<double> ParsePercent(std::string_view text);

// Results files, with --only, --programs and --title.
struct ResultsFlags {
  std::vector<std::string> files;
  Selection selection;
  std::string title;

  void Declare(Flags& flags);

  absl::StatusOr<std::vector<Run>> Load(const std::string& baseline) const;
};

// --baseline and --fail-slower.
struct BaselineFlags {
  std::string name;
  std::optional<double> fail_slower_percent;

  void DeclareName(Flags& flags);
  void Declare(Flags& flags);

  absl::Status Check() const;

  // Prints the verdict of --fail-slower, if that was given, on ranked runs.
  absl::StatusOr<ExitStatus> Judge(std::span<const Run> runs) const;
};

// --format.
class FormatFlag {
 public:
  void Declare(Flags& flags);

  // Makes only the form that was asked for, and writes it to standard output.
  absl::Status Print(absl::FunctionRef<Document(Medium)> tables,
                     absl::FunctionRef<std::string()> json) const;

 private:
  size_t choice_ = 0;
};

}  // namespace bfbench
