#include "harness/engines/dialect.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace bfbench {

std::string Name(Overflow overflow) {
  return std::string(kOverflowNames[static_cast<int>(overflow)]);
}

std::string Name(EngineEof eof) { return std::string(kEngineEofNames[static_cast<int>(eof)]); }

std::optional<EofRule> ToEofRule(EngineEof eof) {
  if (eof > EngineEof::kMinusOne) return std::nullopt;
  return static_cast<EofRule>(eof);
}

bool EngineDialect::Holds(int64_t leftmost, int64_t rightmost) const {
  return -leftmost <= cells_left && rightmost - leftmost <= cells_right;
}

bool EngineDialect::Carries(std::string_view bytes) const {
  return io == Io::kBytes ||
         std::ranges::all_of(bytes, [](char c) { return absl::ascii_isprint(c) || c == '\n'; });
}

std::string Describe(const EngineDialect& dialect) {
  if (dialect.flaw) return "fails a probe: " + *dialect.flaw;
  return absl::StrCat(dialect.may_be_wider ? "at least " : "", dialect.cell_bits,
                      "-bit cells, eof=", Name(dialect.eof), ", at least ", dialect.cells_right + 1,
                      " cells and ",
                      dialect.cells_left == 0 ? "none" : absl::StrCat(dialect.cells_left),
                      " to the left, overflow=", Name(dialect.overflow),
                      ", io=", std::string(kIoNames[static_cast<int>(dialect.io)]));
}

}  // namespace bfbench
