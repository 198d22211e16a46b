// NAME.toml: the dialect that a program is written in, and how it ends.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "frontend/dialect.h"

namespace bfbench {

enum class Expected { kOk, kSyntaxError, kTapeLimit };

struct Settings {
  Dialect dialect = {};
  Expected outcome = Expected::kOk;
  int patience = 1;  // Multiplies the timeout, for a program that is long by design.
};

// `defaults` stand for what the file, if there is one, does not say. Unknown keys and values are
// errors.
absl::StatusOr<Settings> LoadSettings(const std::string& path, const Dialect& defaults);

std::string FormatSettings(const Settings& settings);

}  // namespace bfbench
