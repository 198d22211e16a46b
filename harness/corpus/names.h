// The words by which flags, settings files and results name things.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "frontend/dialect.h"
#include "frontend/passes/pass.h"

namespace bfbench {

inline constexpr std::array kCellWidths = {8, 16, 32, 64};

// Indexed by EofRule.
inline constexpr std::array<std::string_view, 3> kEofNames = {"zero", "unchanged", "minus-one"};

inline std::string Name(EofRule eof) { return std::string(kEofNames[static_cast<int>(eof)]); }

// As --passes takes them: "fold,clear", or "none".
std::string Name(PassSet passes);

// "a, b or c".
std::string ListChoices(std::span<const std::string_view> names);

// "; did you mean NAME?" for the nearest of the names, or nothing if none is near.
std::string SuggestNearest(std::span<const std::string_view> names, std::string_view name);

// For a key of a TOML file that is not among `keys`.
absl::Status UnknownSetting(std::span<const std::string_view> keys, std::string_view key);

// The index of `name`, or an error that lists the choices and names the nearest.
absl::StatusOr<size_t> Choose(std::span<const std::string_view> names, std::string_view name);

// For `names` that are indexed by `Enum`.
template <typename Enum>
absl::StatusOr<Enum> ChooseAs(std::span<const std::string_view> names, std::string_view name) {
  const absl::StatusOr<size_t> index = Choose(names, name);
  if (!index.ok()) return index.status();
  return static_cast<Enum>(*index);
}

absl::StatusOr<int> ParseCellBits(std::string_view text);
absl::StatusOr<EofRule> ParseEofRule(std::string_view text);

}  // namespace bfbench
