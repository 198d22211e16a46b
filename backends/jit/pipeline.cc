#include "backends/jit/pipeline.h"

#include "absl/strings/str_cat.h"
#include "backends/jit/lir/verifier.h"
#include "backends/jit/lower/promote.h"
#include "backends/jit/opt/opt.h"
#include "backends/jit/regalloc/allocator.h"
#include "backends/jit/regalloc/checker.h"
#include "backends/jit/target.h"

namespace bfbench::jit {
namespace {

absl::Status Blame(const char* stage, const absl::Status& status) {
  return absl::InternalError(absl::StrCat("after ", stage, ": ", status.message()));
}

absl::StatusOr<lir::Function> Verified(const char* stage, lir::Function function,
                                       const Options& options) {
  if (!options.checks_code) return function;
  if (absl::Status status = lir::Verify(function); !status.ok()) return Blame(stage, status);
  return function;
}

}  // namespace

absl::StatusOr<lir::Function> BuildGraph(const Program& program, const PassContext& context,
                                         const Options& options, const FuelExits& fuel_exits) {
  auto [function, loops] = Lower(program, Shapes(program, context, options), fuel_exits);
  for (Loop& loop : loops) {
    Peel(function, loop);
    Unroll(function, loop);
  }
  DuplicateTails(function);
  return Verified("lowering and copying", std::move(function), options);
}

absl::StatusOr<lir::Function> PromoteCells(lir::Function function, const Options& options) {
  if (function.is_baseline) return function;
  // One register is left for what an update computes on the way. Options::registers has no say, so
  // that lowering it makes the allocator spill.
  const int max_values = TargetFor(options.cpu).register_count - 1;
  return Verified("promotion", Promote(std::move(function), max_values), options);
}

absl::StatusOr<lir::Function> Allocate(lir::Function function, const Options& options) {
  const int registers = std::min(TargetFor(options.cpu).register_count, options.registers);
  std::optional<lir::Function> original;
  if (options.checks_code) original = function;
  AllocateRegisters(function, registers);
  if (original) {
    const absl::Status status = CheckAllocation(*original, function, registers);
    if (!status.ok()) return Blame("register allocation", status);
  }
  BypassEmptyBlocks(function);
  return function;
}

}  // namespace bfbench::jit
