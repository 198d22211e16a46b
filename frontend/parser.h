#pragma once

#include "absl/status/statusor.h"
#include "frontend/ir.h"
#include "frontend/source.h"

namespace bfbench {

// Runs are folded while parsing, so that a large program never exists at one op per command.
enum class Runs { kOneOpPerCommand, kFolded };

// Fails with kInvalidArgument for an unmatched bracket, and kOutOfRange past the limits on size and
// nesting.
absl::StatusOr<Program> Parse(const Source& source, const Dialect& dialect, Runs runs);

}  // namespace bfbench
