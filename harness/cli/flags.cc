#include "harness/cli/flags.h"

#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace bfbench {

std::string Synopsis(const Operands& operands) {
  const std::string words =
      std::string(operands.name) + (operands.max == Operands::kAny ? "..." : "");
  return operands.min == 0 ? "[" + words + "]" : words;
}

absl::StatusOr<uint64_t> ParseCount(std::string_view text, uint64_t min, uint64_t max) {
  uint64_t count = 0;
  if (absl::SimpleAtoi(std::string(text), &count) && count >= min && count <= max) return count;
  return absl::InvalidArgumentError(absl::StrCat("expected a whole number from ", min, " to ", max,
                                                 ", not '", std::string(text), "'"));
}

absl::StatusOr<double> ParseAmount(std::string_view text) {
  double amount = 0;
  if (absl::SimpleAtod(std::string(text), &amount) && std::isfinite(amount) && amount >= 0) {
    return amount;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("expected a number that is not negative, not '", std::string(text), "'"));
}

std::vector<std::string_view> SplitList(std::string_view list) {
  std::vector<std::string_view> items;
  for (absl::string_view item : absl::StrSplit(absl::string_view(list.data(), list.size()), ',')) {
    item = absl::StripAsciiWhitespace(item);
    items.emplace_back(item.data(), item.size());
  }
  return items;
}

void Flags::Switch(std::string_view name, std::string_view help, bool& target) {
  Parsed(name, "", help, target, [](std::string_view) { return absl::StatusOr<bool>(true); });
}

void Flags::Text(std::string_view name, std::string_view placeholder, std::string_view help,
                 std::string& target) {
  Parsed(name, placeholder, help, target,
         [](std::string_view text) { return absl::StatusOr<std::string>(text); });
}

}  // namespace bfbench
