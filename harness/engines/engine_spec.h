// How to start an outside implementation, as --engine and --engines say. See docs/engines.md.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/engines/command_template.h"
#include "harness/engines/dialect.h"
#include "harness/system/process.h"

namespace bfbench {

// How the program reaches the engine.
enum class Delivery { kFile, kStdin, kArgument };
inline constexpr std::array<std::string_view, 3> kDeliveryNames = {"file", "stdin", "argument"};

struct EngineSpec {
  std::string name;
  CommandTemplate run = {};
  CommandTemplate build = {};  // Before each run, and timed as `prepare`.
  CommandTemplate setup = {};  // Once, and not timed.
  std::string here = ".";      // The folder of the file that described it.

  Delivery delivery = Delivery::kFile;
  std::string extension = ".b";
  std::string separator = "!";    // Between the program and the input, when both go to stdin.
  std::string output_after = {};  // The end of a banner, and the start of a footer.
  std::string output_before = {};
  std::optional<int> exit_status = 0;  // Of a run that went well. Absent if it may be any.
  Surroundings surroundings = {};      // With {here} and {work} still to fill in.

  DeclaredDialect declared = {};

  bool Uses(std::string_view placeholder) const {
    return run.Uses(placeholder) || build.Uses(placeholder);
  }

  // Its commands as they were written, in the order in which they run.
  std::string Commands() const;
};

// From "NAME=COMMAND".
absl::StatusOr<EngineSpec> ParseEngineSpec(std::string_view text);

// In the file's order.
absl::StatusOr<std::vector<EngineSpec>> LoadEngineSpecs(const std::string& path);

}  // namespace bfbench
