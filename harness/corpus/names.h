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

// The index of `name`, or an error that lists the choices.
absl::StatusOr<size_t> Choose(std::span<const std::string_view> names, std::string_view name);

absl::StatusOr<int> ParseCellBits(std::string_view text);
absl::StatusOr<EofRule> ParseEofRule(std::string_view text);

}  // namespace bfbench
