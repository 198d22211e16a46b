#include "frontend/passes/pipeline.h"

#include "frontend/parser.h"

namespace bfbench {

void Optimize(Program&, const PassContext&) {}

absl::StatusOr<Program> Translate(const Source& source, const Dialect& dialect,
                                  const PassContext& context) {
  const bool fold = context.passes.Has(Pass::kFold);
  absl::StatusOr<Program> program =
      Parse(source, dialect, fold ? Runs::kFolded : Runs::kOneOpPerCommand);
  if (program.ok()) Optimize(*program, context);
  return program;
}

}  // namespace bfbench
