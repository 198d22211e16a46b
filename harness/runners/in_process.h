#pragma once

#include "backends/backend.h"
#include "harness/runners/attempt.h"
#include "harness/runners/runner.h"

namespace bfbench {

// Compiles and runs in a forked child, which keeps a broken backend from harming the harness and
// one sample from leaving anything for the next. Checking records the final state; timing first
// warms the backend's code up on another program. The program's dialect replaces that of `options`.
absl::StatusOr<Attempt> RunInProcess(const Backend& backend, Options options, const Case& program,
                                     const Bounds& bounds, Purpose purpose);

// With the backend's own level and every other option at its default.
absl::StatusOr<Attempt> RunInProcess(const Backend& backend, const Case& program,
                                     const Bounds& bounds);

}  // namespace bfbench
