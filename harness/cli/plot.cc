// `bfbench plot`: results files as charts.

#include "harness/results/plot.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "harness/cli/command.h"
#include "harness/cli/report_flags.h"
#include "harness/corpus/names.h"
#include "harness/system/output_file.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

class PlotCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    results_.Declare(flags);
    flags.Text("--out", "FILE", "Where to draw: a .svg, .png or .html file", out_);
    flags.Text("--charts", "LIST",
               "all, or some of ranking, ladder, grid, ablation, race, phases, spread and change "
               "(default: "
               "all on a page, the main ones in an image)",
               charts_);
    baseline_.DeclareName(flags);
    flags.Switch("--overwrite", "Replace a file even if bfbench did not draw it", overwrite_);
  }

  absl::StatusOr<ExitStatus> Run() override {
    const std::string extension =
        absl::AsciiStrToLower(std::filesystem::path(out_).extension().string());
    if (!Choose(kPlotExtensions, extension).ok()) {
      return absl::InvalidArgumentError("plot needs --out=FILE with a name that ends in " +
                                        ListChoices(kPlotExtensions));
    }
    BFBENCH_ASSIGN_OR_RETURN(OutputFile file, OutputFile::PlanPage(out_, overwrite_));
    BFBENCH_ASSIGN_OR_RETURN(const auto runs, results_.Load(baseline_.name));
    BFBENCH_ASSIGN_OR_RETURN(const std::string picture,
                             Plot(runs, extension, charts_, results_.title));
    BFBENCH_RETURN_IF_ERROR(file.Write(picture));
    return ExitStatus::kFine;
  }

 private:
  ResultsFlags results_;
  std::string out_;
  std::string charts_;
  BaselineFlags baseline_;
  bool overwrite_ = false;
};

}  // namespace

constexpr CommandInfo kPlotCommand = {
    .name = "plot",
    .summary = "Draw results files as an image or a page",
    .examples =
        "bfbench plot results.csv --out=ladder.svg\n"
        "bfbench plot results.csv --charts=ranking --title='Five interpreters' --out=ranking.svg\n"
        "bfbench plot results.csv --charts=phases,spread --out=details.png\n"
        "bfbench plot old.csv new.csv --out=report.html",
    .make = MakeCommand<PlotCommand>,
};

}  // namespace bfbench
