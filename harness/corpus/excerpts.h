// Programs and bytes, made short enough for a message.
#pragma once

#include <string>
#include <string_view>

namespace bfbench {

// The bytes around `position`, in quotes and with C's escapes.
std::string Excerpt(std::string_view bytes, size_t position = 0);

// On one line, with each long run as its command and its length, as in "+{65}.".
std::string Abridge(std::string_view code);

}  // namespace bfbench
