#pragma once

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"

namespace bfbench::fuzz {

// `text`, quoted if need be so that a shell takes it as it stands.
inline std::string ShellWord(const std::string& text) {
  const bool is_plain = std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) || c == '/' || c == '.' || c == '-' || c == '_' || c == ',';
  });
  return is_plain ? text : "'" + absl::StrReplaceAll(text, {{"'", "'\\''"}}) + "'";
}

}  // namespace bfbench::fuzz
