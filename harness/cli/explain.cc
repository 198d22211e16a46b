// `bfbench explain`: a page that steps a program through every pass, down to machine code.

#include <unistd.h>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "harness/cli/command.h"
#include "harness/cli/shared_flags.h"
#include "harness/cli/target_flag.h"
#include "harness/corpus/names.h"
#include "harness/explain/page.h"
#include "harness/system/console.h"
#include "harness/system/output_file.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

class ExplainCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    program_.Declare(flags, "The program. Its input is NAME.in, or else piped standard input");
    flags.Text("--out", "PAGE.html", "Where to write the page (required)", out_);
    flags.Switch("--overwrite", "Replace a file even if bfbench did not write it", overwrite_);
    DeclareTargetFlag(flags, options_.cpu);
    limit_.limits = {.timeout_seconds = 2};
    limit_.Declare(flags, "Stop counting a step's ops after this long (default 2; 0 for never)");
  }

  absl::StatusOr<ExitStatus> Run() override {
    if (!absl::EndsWithIgnoreCase(out_, ".html")) {
      return absl::InvalidArgumentError("--out needs a name that ends in .html");
    }
    BFBENCH_ASSIGN_OR_RETURN(OutputFile page, OutputFile::PlanPage(out_, overwrite_));
    BFBENCH_ASSIGN_OR_RETURN(const Case program, program_.Load(LoadCase));
    options_.dialect = program.dialect();
    BFBENCH_ASSIGN_OR_RETURN(options_.vectors, VectorsFor(options_.cpu, std::nullopt));
    BFBENCH_ASSIGN_OR_RETURN(Walkthrough walk, WalkThrough(program.source(), options_));

    // Nobody can type an input within the time that a count has.
    const bool reads_pipe = !program.input && isatty(STDIN_FILENO) == 0;
    ReplayedStreams streams(reads_pipe ? std::nullopt : std::optional(program.input_bytes()));
    CountExecutedOps(walk.steps, streams, limit_.limits, limit_.tape_cells);

    Section summary = SummariseSteps(walk);
    const std::string input =
        reads_pipe ? "standard input" : Counted(program.input_bytes().size(), "byte") + " of input";
    summary.notes.push_back(absl::StrCat("Counted on ", input, ", with ",
                                         options_.dialect.cell_bits,
                                         "-bit cells and --eof=", Name(options_.dialect.eof),
                                         ". A whole scan or update is one op."));
    BFBENCH_RETURN_IF_ERROR(
        page.Write(WalkthroughPage(program.source(), walk, options_.cpu, summary)));
    BFBENCH_RETURN_IF_ERROR(PrintResult(ToText({summary})));
    return ExitStatus::kFine;
  }

 private:
  ProgramFlags program_;
  std::string out_;
  bool overwrite_ = false;
  Options options_;
  LimitFlags limit_;
};

}  // namespace

constexpr CommandInfo kExplainCommand = {
    .name = "explain",
    .summary = "Write a page that steps a program through every pass, down to machine code",
    .examples =
        "bfbench explain hello.b --out=hello.html\n"
        "echo 7 | bfbench explain -e ',[->++<]>.' --target=aarch64 --out=double.html",
    .make = MakeCommand<ExplainCommand>,
};

}  // namespace bfbench
