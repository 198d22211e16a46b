#pragma once

#include "absl/status/statusor.h"
#include "frontend/ir.h"
#include "frontend/passes/context.h"
#include "frontend/source.h"

namespace bfbench {

// Runs the context's passes, in time linear in the size of the program.
void Optimize(Program& program, const PassContext& context);

// Roughly how long the level-3 passes would take, in the time that they take over a plain op.
size_t EffortOfOptimizing(const Program& program, const LoopProfile& profile);

// The whole frontend: parses, then optimises. Fails as Parse does.
absl::StatusOr<Program> Translate(const Source& source, const Dialect& dialect,
                                  const PassContext& context);

}  // namespace bfbench
