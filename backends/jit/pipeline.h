// The stages of the JIT in order, from the IR to code that is ready to be encoded.
#pragma once

#include "absl/status/statusor.h"
#include "backends/jit/lower/lower.h"

namespace bfbench::jit {

// Lowers a program, and copies blocks as its profile suggests. `context` has the profile, if there
// is one.
absl::StatusOr<lir::Function> BuildGraph(const Program& program, const PassContext& context,
                                         const Options& options, const FuelExits& fuel_exits = {});

// For any function whose cells are all on the tape, whoever built it.
absl::StatusOr<lir::Function> PromoteCells(lir::Function function, const Options& options);

absl::StatusOr<lir::Function> Allocate(lir::Function function, const Options& options);

}  // namespace bfbench::jit
