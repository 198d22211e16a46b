// How to start an outside implementation, as --engine and --engines say. See docs/engines.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/engines/command_template.h"

namespace bfbench {

struct EngineSpec {
  std::string name;
  CommandTemplate run = {};
  CommandTemplate build = {};  // Before each run, and timed as `prepare`.
  CommandTemplate setup = {};  // Once, and not timed.
  std::string here = ".";      // The folder of the file that described it.

  bool Uses(std::string_view placeholder) const {
    return run.Uses(placeholder) || build.Uses(placeholder);
  }
};

// From "NAME=COMMAND".
absl::StatusOr<EngineSpec> ParseEngineSpec(std::string_view text);

// In the file's order.
absl::StatusOr<std::vector<EngineSpec>> LoadEngineSpecs(const std::string& path);

}  // namespace bfbench
