#include "harness/results/plot.h"

#include "absl/strings/ascii.h"
#include "backends/system/child.h"
#include "harness/results/json.h"
#include "harness/system/console.h"
#include "harness/system/installation.h"
#include "harness/system/process.h"
#include "harness/system/status_macros.h"

namespace bfbench {

absl::StatusOr<std::string> Plot(std::span<const Run> runs, std::string_view extension,
                                 const std::string& charts, const std::string& title) {
  // Debian's matplotlib belongs to this interpreter, whichever comes first on PATH.
  const std::string python = "/usr/bin/python3";
  const std::string script = DataPath("scripts/plot");
  constexpr size_t kMaxBytes = size_t{1} << 30;
  BFBENCH_ASSIGN_OR_RETURN(
      ProcessResult drawn,
      RunProcess({python, "-BE", script, std::string(extension.substr(1)), charts},
                 ToPlotJson(runs, title), /*timeout_seconds=*/0, kMaxBytes));
  absl::StripTrailingAsciiWhitespace(&drawn.errors);
  if (drawn.wait_status != 0) {
    return absl::AbortedError(drawn.errors.empty() ? script + " " + DescribeExit(drawn.wait_status)
                                                   : drawn.errors);
  }
  if (!drawn.errors.empty()) PrintNote(drawn.errors);
  return std::move(drawn.output);
}

}  // namespace bfbench
