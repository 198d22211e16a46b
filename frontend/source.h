// Program text, and how to point a reader at a place in it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bfbench {

// A view: whoever makes one keeps the name and the text alive.
struct Source {
  std::string_view name;
  std::string_view text;
};

// Both count from 1. Columns count bytes.
struct LineColumn {
  uint32_t line;
  uint32_t column;
};

// Turns byte positions into lines and columns.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text);

  LineColumn Locate(uint32_t position) const;

  // As "line:column".
  std::string Label(uint32_t position) const;

 private:
  std::vector<uint32_t> line_starts_;
};

// "name:line:column: message", then the text around `position` with a caret under it.
std::string Diagnostic(const Source& source, uint32_t position, std::string_view message);

// `text` without a first line that starts with `#!/` or `#! /`.
std::string_view SkipShebang(std::string_view text);

}  // namespace bfbench
