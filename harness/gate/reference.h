// What a program should do, where its files do not say.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "harness/corpus/case.h"
#include "harness/gate/judgement.h"
#include "harness/runners/attempt.h"

namespace bfbench {

// Fails, with the parser's diagnostic, for a malformed program that is not meant to be one.
absl::Status CheckSyntax(const Case& program);

// Gives a program that has no expected output that of the reference interpreter, if it finishes in
// some seconds. It shares no code with any backend, so nothing is judged by itself.
absl::Status SupplyExpectedOutput(Case& program, const Bounds& bounds);

// That of the plainest backend, if it finishes in a moment.
absl::StatusOr<std::optional<ReferenceState>> FindReferenceState(const Case& program,
                                                                 const Bounds& bounds);

}  // namespace bfbench
