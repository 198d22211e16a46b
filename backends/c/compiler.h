// The system's C compiler: $CC, or else `cc`.
#pragma once

#include <string>

#include "absl/status/status.h"

namespace bfbench {

// The variable's value, unless it is unset or blank.
std::string Environment(const char* name, const char* otherwise);

absl::Status FindCompiler();

// Gives up with kDeadlineExceeded after `max_seconds`, unless that is 0.
absl::Status BuildLibrary(const std::string& source, const std::string& library,
                          double max_seconds);

}  // namespace bfbench
