// `bfbench dump`: what the frontend or a backend makes of a program.

#include "backends/registry.h"
#include "frontend/passes/pipeline.h"
#include "frontend/printer.h"
#include "harness/cli/command.h"
#include "harness/cli/shared_flags.h"
#include "harness/cli/target_flag.h"
#include "harness/corpus/names.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Both are null for the IR, which is no backend's.
struct Stage {
  const Backend* backend = nullptr;
  const Listing* listing = nullptr;
};

absl::StatusOr<Stage> ParseStage(std::string_view name) {
  std::vector<std::string_view> names = {"ir"};
  std::vector<Stage> stages = {{}};
  for (const Backend* backend : Backends()) {
    for (const Listing& listing : backend->listings) {
      if (listing.print == nullptr) continue;
      names.push_back(listing.stage);
      stages.push_back({backend, &listing});
    }
  }
  BFBENCH_ASSIGN_OR_RETURN(const size_t index, Choose(names, name));
  return stages[index];
}

class DumpCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    program_.Declare(flags);
    flags.Parsed("--stage", "STAGE", "ir (default), bytecode, lir, asm or c", stage_, ParseStage);
    flags.Parsed("--after", "PASS", "Leave out the passes that follow this one", after_, ParsePass);
    DeclareTargetFlag(flags, compile_.options.cpu);
    compile_.runs_code = false;
    compile_.Declare(flags);
  }

  absl::StatusOr<ExitStatus> Run() override {
    BFBENCH_RETURN_IF_ERROR(CheckChoiceOfPasses(compile_.level.has_value(), compile_.passes));
    BFBENCH_ASSIGN_OR_RETURN(const Case program, program_.Load());
    if (stage_.backend == nullptr && !compile_.level) compile_.level = kMaxOptLevel;
    Options options = compile_.For(stage_.backend != nullptr ? *stage_.backend : FastestBackend(),
                                   program.dialect());
    if (after_) options.passes = options.passes.UpTo(*after_);
    BFBENCH_ASSIGN_OR_RETURN(options.vectors, VectorsFor(options.cpu, compile_.vectors));

    BFBENCH_ASSIGN_OR_RETURN(const Program ir,
                             Translate(program.source(), options.dialect, {options.passes}));
    const LineIndex lines(program.text.view());
    BFBENCH_ASSIGN_OR_RETURN(
        const std::string listing,
        stage_.backend != nullptr ? stage_.listing->print(ir, options, lines) : Print(ir, lines));
    BFBENCH_RETURN_IF_ERROR(PrintResult(listing));
    return ExitStatus::kFine;
  }

 private:
  ProgramFlags program_;
  Stage stage_;
  std::optional<Pass> after_;
  CompileFlags compile_;
};

}  // namespace

constexpr CommandInfo kDumpCommand = {
    .name = "dump",
    .summary = "Print a program's IR, bytecode, LIR, assembly or C, tied to its source",
    .examples =
        "bfbench dump hello.b --stage=ir --after=multiply\n"
        "bfbench dump -e ',[->++<]>.' --stage=asm --target=aarch64\n"
        "bfbench dump hello.b --stage=c > hello.c",
    .make = MakeCommand<DumpCommand>,
};

}  // namespace bfbench
