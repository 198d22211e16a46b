// What a program should do, where its files do not say.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "harness/corpus/case.h"
#include "harness/runners/attempt.h"

namespace bfbench {

// Fails, with the parser's diagnostic, for a malformed program that is not meant to be one.
absl::Status CheckSyntax(const Case& program);

// Gives a program that has no NAME.out the output of the plainest backend that finishes it, if any
// does. All but the fastest get only a moment, or a long program would wait for each in turn.
absl::Status SupplyExpectedOutput(Case& program, const Bounds& bounds);

struct ReferenceState {
  std::string backend;
  FinalState state;
};

// That of the plainest backend, if it finishes in a moment.
absl::StatusOr<std::optional<ReferenceState>> FindReferenceState(const Case& program,
                                                                 const Bounds& bounds);

}  // namespace bfbench
