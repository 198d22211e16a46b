#include "harness/results/selection.h"

#include <algorithm>
#include <map>

#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

const std::string& PlainName(const Contender& contender) { return contender.backend; }
const std::string& PlainName(const ProgramResults& program) { return program.name; }

bool IsChosen(const auto& item, const std::vector<std::string>& names) {
  return names.empty() || std::ranges::count(names, item.label) != 0 ||
         std::ranges::count(names, PlainName(item)) != 0;
}

absl::Status CheckNames(const std::string& flag, const std::vector<std::string>& names,
                        const std::vector<Run>& runs, auto Run::*items) {
  std::set<std::string> known;
  for (const Run& run : runs) {
    for (const auto& item : run.*items) known.insert({item.label, PlainName(item)});
  }
  for (const std::string& name : names) {
    if (!known.contains(name)) return NoSuchName(flag, name, known);
  }
  return absl::OkStatus();
}

void SelectIn(Run& run, const Selection& selection) {
  std::map<size_t, size_t> new_index;
  std::vector<Contender> kept;
  for (size_t index = 0; index < run.contenders.size(); ++index) {
    if (!IsChosen(run.contenders[index], selection.contenders)) continue;
    new_index[index] = kept.size();
    kept.push_back(run.contenders[index]);
  }
  run.contenders = std::move(kept);
  for (ProgramResults& program : run.programs) {
    std::erase_if(program.results,
                  [&](const Result& result) { return !new_index.contains(result.contender); });
    for (Result& result : program.results) result.contender = new_index[result.contender];
  }
  std::erase_if(run.programs, [&](const ProgramResults& program) {
    return program.results.empty() || !IsChosen(program, selection.programs);
  });
}

}  // namespace

absl::Status Select(std::vector<Run>& runs, const Selection& selection) {
  BFBENCH_RETURN_IF_ERROR(CheckNames("--only", selection.contenders, runs, &Run::contenders));
  BFBENCH_RETURN_IF_ERROR(CheckNames("--programs", selection.programs, runs, &Run::programs));
  for (Run& run : runs) SelectIn(run, selection);
  std::erase_if(runs, [](const Run& run) { return run.programs.empty(); });
  if (!runs.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError("no sample matches both --only and --programs");
}

}  // namespace bfbench
