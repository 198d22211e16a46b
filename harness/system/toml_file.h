// toml++, configured in one place.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

#define TOML_HEADER_ONLY 1
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
// Version 3.3 asserts, or under NDEBUG assumes, things that malformed input makes false, and only
// then reports the error.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

namespace bfbench {

inline constexpr size_t kMaxTomlBytes = size_t{1} << 20;
// Each dot in a key nests a table, and toml++ recurses over them with no limit of its own.
inline constexpr int kMaxTomlDots = 4000;

// "path:line:column: message".
inline absl::Status TomlError(const std::string& path, const toml::source_region& place,
                              std::string_view message) {
  return absl::InvalidArgumentError(absl::StrCat(path, ":", place.begin.line, ":",
                                                 place.begin.column, ": ", std::string(message)));
}

// Puts the key and its place before the message of an error.
inline absl::Status AtKey(const std::string& path, const toml::key& key,
                          const absl::Status& status) {
  if (status.ok()) return status;
  return TomlError(path, key.source(),
                   absl::StrCat(std::string(key.str()), ": ", status.message()));
}

// A string or an integer as a flag would spell it.
inline std::string AsWord(const toml::node& value) {
  return value.is_integer() ? absl::StrCat(value.as_integer()->get())
                            : value.value_or<std::string>("a value of that type");
}

inline absl::StatusOr<toml::table> ParseToml(const std::string& path, std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return absl::InvalidArgumentError(path + " is saved as UTF-16, but TOML must be UTF-8");
  }
  if (std::ranges::count(text, '.') > kMaxTomlDots) {
    return absl::OutOfRangeError(
        absl::StrCat(path, " is over the limit of ", kMaxTomlDots, " dots in a TOML file"));
  }
  toml::parse_result parsed = toml::parse(text);
  if (!parsed) return TomlError(path, parsed.error().source(), parsed.error().description());
  return std::move(parsed).table();
}

}  // namespace bfbench
