#include "harness/cli/report_flags.h"

#include <array>

#include "harness/corpus/names.h"
#include "harness/system/console.h"

namespace bfbench {
namespace {

constexpr std::array<std::string_view, 3> kFormats = {"table", "markdown", "json"};

}  // namespace

void DeclareBaselineFlag(Flags& flags, std::string& baseline) {
  flags.Text("--baseline", "NAME", "What speed-ups are over (default: the slowest backend)",
             baseline);
}

void FormatFlag::Declare(Flags& flags) {
  flags.Parsed("--format", "FORMAT", "table (default), markdown or json", choice_,
               [](std::string_view name) { return Choose(kFormats, name); });
}

absl::Status FormatFlag::Print(absl::FunctionRef<Document()> tables,
                               absl::FunctionRef<std::string()> json) const {
  if (kFormats[choice_] == "json") return PrintResult(json());
  return PrintResult(kFormats[choice_] == "markdown" ? ToMarkdown(tables()) : ToText(tables()));
}

}  // namespace bfbench
