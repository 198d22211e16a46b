// Names and output that others chose, made fit to show or store.
#pragma once

#include <string>
#include <string_view>

namespace bfbench {

bool IsUtf8(std::string_view text);

// With each byte that is no part of a UTF-8 character spelt out, as in \xe9.
std::string AsUtf8(std::string_view text);

// With control codes spelt out too.
std::string Printable(std::string_view text);

}  // namespace bfbench
