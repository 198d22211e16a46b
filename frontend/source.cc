#include "frontend/source.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace bfbench {

LineIndex::LineIndex(std::string_view text) : line_starts_{0} {
  for (size_t end = text.find('\n'); end != text.npos; end = text.find('\n', end + 1)) {
    line_starts_.push_back(end + 1);
  }
}

LineColumn LineIndex::Locate(uint32_t position) const {
  const auto next_line = std::upper_bound(line_starts_.begin(), line_starts_.end(), position);
  return {static_cast<uint32_t>(next_line - line_starts_.begin()), position - next_line[-1] + 1};
}

std::string LineIndex::Label(uint32_t position) const {
  const LineColumn place = Locate(position);
  return absl::StrCat(place.line, ":", place.column);
}

std::string Diagnostic(const Source& source, uint32_t position, std::string_view message) {
  constexpr uint32_t kContext = 36;
  const LineColumn place = LineIndex(source.text.substr(0, position)).Locate(position);
  const uint32_t before = std::min(place.column - 1, kContext);
  const std::string_view rest = source.text.substr(position - before, before + kContext);
  std::string excerpt(rest.substr(0, rest.find_first_of("\r\n", before)));
  // One column per byte keeps the caret in place, and keeps control codes off the terminal.
  for (char& byte : excerpt) {
    if (!absl::ascii_isprint(byte)) byte = absl::ascii_isspace(byte) ? ' ' : '?';
  }
  return absl::StrCat(std::string(source.name), ":", place.line, ":", place.column, ": ",
                      std::string(message), "\n  ", excerpt, "\n  ", std::string(before, ' '), "^");
}

std::string_view SkipShebang(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const std::string_view line = text.substr(text.starts_with(kByteOrderMark) ? 3 : 0);
  if (!line.starts_with("#!/") && !line.starts_with("#! /")) return text;
  return text.substr(std::min(text.find('\n'), text.size()));
}

}  // namespace bfbench
