// Tells an engine's limit on the length or the nesting of programs from a bug.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "harness/engines/engine.h"

namespace bfbench {

// Describes the limit, if `failure` was the refusal of a huge or deep program, and the engine also
// refuses a trivial program of that size. A signal or a wrong output is never a limit.
absl::StatusOr<std::optional<std::string>> FindLimit(const Engine& engine, const Job& job,
                                                     const EngineAttempt& failure,
                                                     double timeout_seconds);

}  // namespace bfbench
