#include "harness/system/text.h"

#include <utf8.h>

#include "absl/strings/str_format.h"

namespace bfbench {
namespace {

std::string SpeltOut(uint8_t code) { return absl::StrFormat("\\x%02x", code); }

}  // namespace

bool IsUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string AsUtf8(std::string_view text) {
  std::string valid;
  for (const char* start = text.begin();;) {
    const char* invalid = utf8::find_invalid(start, text.end());
    valid.append(start, invalid);
    if (invalid == text.end()) return valid;
    valid += SpeltOut(*invalid);
    start = invalid + 1;
  }
}

std::string Printable(std::string_view text) {
  const std::string valid = AsUtf8(text);
  std::string printable;
  for (auto next = valid.begin(); next != valid.end();) {
    const auto start = next;
    const uint32_t code = utf8::unchecked::next(next);
    const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    printable += is_control ? SpeltOut(code) : std::string(start, next);
  }
  return printable;
}

}  // namespace bfbench
