#include "harness/corpus/names.h"

#include <algorithm>

#include "harness/system/status_macros.h"

namespace bfbench {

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

absl::StatusOr<size_t> Choose(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return found - names.begin();
  return absl::InvalidArgumentError("expected " + ListChoices(names) + ", not '" +
                                    std::string(name) + "'");
}

absl::StatusOr<int> ParseCellBits(std::string_view text) {
  static constexpr std::array<std::string_view, kCellWidths.size()> kNames = {"8", "16", "32",
                                                                              "64"};
  BFBENCH_ASSIGN_OR_RETURN(const size_t index, Choose(kNames, text));
  return kCellWidths[index];
}

absl::StatusOr<EofRule> ParseEofRule(std::string_view text) {
  BFBENCH_ASSIGN_OR_RETURN(const size_t index, Choose(kEofNames, text));
  return static_cast<EofRule>(index);
}

}  // namespace bfbench
