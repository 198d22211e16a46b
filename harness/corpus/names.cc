#include "harness/corpus/names.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "absl/strings/ascii.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Letters inserted, deleted, replaced or swapped with a neighbour.
size_t EditDistance(std::string_view from, std::string_view to) {
  std::vector<std::vector<size_t>> cost(from.size() + 1, std::vector<size_t>(to.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (size_t i = 1; i <= from.size(); ++i) {
    cost[i][0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[from.size()][to.size()];
}

}  // namespace

std::string Name(PassSet passes) {
  std::string list;
  for (const PassInfo& info : kPasses) {
    if (passes.Has(info.pass)) list.append(list.empty() ? "" : ",").append(info.name);
  }
  return list.empty() ? "none" : list;
}

std::string ListChoices(std::span<const std::string_view> names) {
  std::string list;
  for (size_t index = 0; index < names.size(); ++index) {
    if (index > 0) list += index + 1 == names.size() ? " or " : ", ";
    list += names[index];
  }
  return list;
}

std::string SuggestNearest(std::span<const std::string_view> names, std::string_view name) {
  constexpr size_t kLongestName = 64;
  const std::string typed = absl::AsciiStrToLower(std::string(name.substr(0, kLongestName)));
  // A slip in every third letter is the most that still looks like the name.
  size_t least = std::max<size_t>(typed.size() / 3, 1) + 1;
  std::string nearest;
  for (const std::string_view candidate : names) {
    const bool is_cut_short = typed.size() >= 3 && candidate.starts_with(typed);
    const size_t distance = is_cut_short ? 1 : EditDistance(typed, candidate);
    if (distance >= least || absl::ascii_isdigit(candidate.empty() ? '0' : candidate[0])) continue;
    least = distance;
    nearest = candidate;
  }
  return nearest.empty() ? "" : "; did you mean " + nearest + "?";
}

absl::Status UnknownSetting(std::span<const std::string_view> keys, std::string_view key) {
  return absl::InvalidArgumentError("unknown setting; expected " + ListChoices(keys) +
                                    SuggestNearest(keys, key));
}

absl::StatusOr<size_t> Choose(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return found - names.begin();
  return absl::InvalidArgumentError("expected " + ListChoices(names) + ", not '" +
                                    std::string(name) + "'" + SuggestNearest(names, name));
}

absl::StatusOr<int> ParseCellBits(std::string_view text) {
  static constexpr std::array<std::string_view, kCellWidths.size()> kNames = {"8", "16", "32",
                                                                              "64"};
  BFBENCH_ASSIGN_OR_RETURN(const size_t index, Choose(kNames, text));
  return kCellWidths[index];
}

absl::StatusOr<EofRule> ParseEofRule(std::string_view text) {
  return ChooseAs<EofRule>(kEofNames, text);
}

}  // namespace bfbench
