#include "harness/cli/report_flags.h"

#include <array>

#include "harness/corpus/names.h"
#include "harness/results/load.h"
#include "harness/results/speed_gate.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

constexpr std::array<std::string_view, 3> kFormats = {"table", "markdown", "json"};

absl::StatusOr<std::vector<std::string>> ParseNames(std::string_view list) {
  const std::vector<std::string_view> names = SplitList(list);
  return std::vector<std::string>(names.begin(), names.end());
}

}  // namespace

absl::StatusOr<double> ParsePercent(std::string_view text) {
  if (text.ends_with('%')) text.remove_suffix(1);
  return ParseAmount(text);
}

void ResultsFlags::Declare(Flags& flags) {
  flags.Add(Operands{"CSV", "Results files", 1, Operands::kAny, &files});
  flags.Parsed("--only", "LIST", "Only these backends and engines", selection.contenders,
               ParseNames);
  flags.Parsed("--programs", "LIST", "Only these programs", selection.programs, ParseNames);
  flags.Text("--title", "TEXT", "The heading", title);
}

absl::StatusOr<std::vector<Run>> ResultsFlags::Load(const std::string& baseline) const {
  return LoadRuns(files, baseline, selection);
}

void BaselineFlags::DeclareName(Flags& flags) {
  flags.Text("--baseline", "NAME", "What speed-ups are over (default: the slowest)", name);
}

void BaselineFlags::Declare(Flags& flags) {
  DeclareName(flags);
  flags.Parsed("--fail-slower", "PERCENT",
               "Exit with 1 if an entrant is surely this much slower than the baseline",
               fail_slower_percent, ParsePercent);
}

absl::Status BaselineFlags::Check() const {
  if (!fail_slower_percent || !name.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError("--fail-slower needs --baseline=NAME");
}

absl::StatusOr<ExitStatus> BaselineFlags::Judge(std::span<const Run> runs) const {
  if (!fail_slower_percent) return ExitStatus::kFine;
  BFBENCH_ASSIGN_OR_RETURN(const SpeedVerdict verdict,
                           JudgeSpeed(runs, name, *fail_slower_percent));
  for (const std::string& line : verdict.lines) PrintNote(line);
  return verdict.is_slower ? ExitStatus::kFinding : ExitStatus::kFine;
}

void FormatFlag::Declare(Flags& flags) {
  flags.Parsed("--format", "FORMAT", "table (default), markdown or json", choice_,
               [](std::string_view name) { return Choose(kFormats, name); });
}

absl::Status FormatFlag::Print(absl::FunctionRef<Document(Medium)> tables,
                               absl::FunctionRef<std::string()> json) const {
  if (kFormats[choice_] == "json") return PrintResult(json());
  return PrintResult(kFormats[choice_] == "markdown" ? ToMarkdown(tables(Medium::kPage))
                                                     : ToText(tables(Medium::kTerminal)));
}

}  // namespace bfbench
