// NAME.toml: the dialect that a program is written in, and how it ends.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "frontend/dialect.h"

namespace bfbench {

enum class Expected { kOk, kSyntaxError, kTapeLimit };

struct Settings {
  Dialect dialect;
  Expected outcome = Expected::kOk;
};

// The defaults when there is no such file. Unknown keys and values are errors.
absl::StatusOr<Settings> LoadSettings(const std::string& path);

std::string FormatSettings(const Settings& settings);

}  // namespace bfbench
