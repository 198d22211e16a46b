#include "harness/results/load.h"

#include <algorithm>
#include <iterator>

#include "harness/results/csv.h"
#include "harness/results/ranking.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {

absl::StatusOr<std::vector<Run>> LoadRuns(std::span<const std::string> paths,
                                          const std::string& baseline, const Selection& selection) {
  std::vector<Run> runs;
  for (const std::string& path : paths) {
    BFBENCH_ASSIGN_OR_RETURN(const ResultsFile file, ReadResults(path));
    for (const std::string& warning : file.warnings) PrintNote("warning: " + warning);
    if (file.samples.empty()) {
      return absl::InvalidArgumentError(path + ": the file has a header but no samples");
    }
    std::ranges::move(GroupIntoRuns(path, file.samples), std::back_inserter(runs));
  }
  BFBENCH_RETURN_IF_ERROR(Select(runs, selection));
  BFBENCH_RETURN_IF_ERROR(Rank(runs, baseline));
  return runs;
}

}  // namespace bfbench
