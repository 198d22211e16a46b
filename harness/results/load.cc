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
    std::vector<Run> found = GroupIntoRuns(path, file.samples);
    const auto split = std::ranges::adjacent_find(found, [](const Run& one, const Run& next) {
      return !one.identity.id.empty() && one.identity.id == next.identity.id;
    });
    if (split != found.end()) {
      PrintNote("warning: " + path + ": the rows of " + split->identity.id +
                " differ in machine, compiler or build, so they are shown as separate runs");
    }
    std::ranges::move(found, std::back_inserter(runs));
  }
  BFBENCH_RETURN_IF_ERROR(Select(runs, selection));
  BFBENCH_RETURN_IF_ERROR(Rank(runs, baseline));
  return runs;
}

}  // namespace bfbench
