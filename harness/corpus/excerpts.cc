#include "harness/corpus/excerpts.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace bfbench {

std::string Excerpt(std::string_view bytes, size_t position) {
  constexpr size_t kContext = 16;
  const size_t start = position - std::min(position, kContext);
  const std::string_view shown = bytes.substr(start, position - start + kContext);
  return absl::StrCat(start > 0 ? "..." : "", "\"", absl::CHexEscape(std::string(shown)), "\"",
                      start + shown.size() < bytes.size() ? "..." : "");
}

std::string Abridge(std::string_view code) {
  constexpr size_t kLongRun = 8;
  std::string abridged;
  while (!code.empty()) {
    const size_t length = std::min(code.find_first_not_of(code[0]), code.size());
    const std::string run(code.substr(0, length));
    abridged += length < kLongRun ? run : absl::StrCat(run.substr(0, 1), "{", length, "}");
    code.remove_prefix(length);
  }
  return absl::CEscape(abridged);
}

}  // namespace bfbench
