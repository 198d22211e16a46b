#include "backends/jit/listings.h"

#include "absl/strings/str_format.h"
#include "backends/jit/emit.h"
#include "backends/jit/lir/printer.h"
#include "backends/jit/pipeline.h"
#include "frontend/printer.h"

namespace bfbench::jit {
namespace {

absl::StatusOr<lir::Function> Promoted(const Program& program, const Options& options) {
  absl::StatusOr<lir::Function> function = BuildGraph(program, {options.passes}, options);
  if (!function.ok()) return function;
  return PromoteCells(*std::move(function), options);
}

}  // namespace

absl::StatusOr<std::string> ListLir(const Program& program, const Options& options,
                                    const LineIndex& lines) {
  const absl::StatusOr<lir::Function> function = Promoted(program, options);
  if (!function.ok()) return function.status();
  return lir::Print(*function, [&](int32_t origin) {
    return absl::StrFormat("  %-9s",
                           origin == lir::kNoOrigin ? "" : lines.Label(program.ops[origin].source));
  });
}

absl::StatusOr<std::string> ListAssembly(const Program& program, const Options& options,
                                         const LineIndex& lines) {
  absl::StatusOr<lir::Function> function = Promoted(program, options);
  if (function.ok()) function = Allocate(*std::move(function), options);
  if (!function.ok()) return function.status();

  const Target& target = TargetFor(options.cpu);
  CodeBuffer code(target.arch, /*keeps_listing=*/true);
  Emit(*function, target, options.vectors, code, [&](int32_t origin) {
    const Op& op = program.ops[origin];
    code.Comment(absl::StrCat(lines.Label(op.source), "  ", Describe(program, op)));
  });
  if (absl::Status status = code.Finish(); !status.ok()) return status;
  return code.listing();
}

}  // namespace bfbench::jit
