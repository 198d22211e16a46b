// The system's C compiler: $CC, or else `cc`.
#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace bfbench {

absl::Status FindCompiler();

// Builds C into a library and returns its handle from dlopen. Gives up with kDeadlineExceeded after
// `max_seconds`, unless that is 0. kInternal means that the compiler refused the code; any other
// error is the machine's.
absl::StatusOr<void*> BuildAndLoad(const std::string& code, double max_seconds);

}  // namespace bfbench
