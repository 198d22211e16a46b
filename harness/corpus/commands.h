// The eight commands, apart from the comments around them.
#pragma once

#include <string>
#include <string_view>

#include "frontend/source.h"

namespace bfbench {

constexpr bool IsCommand(char byte) {
  return std::string_view("+-<>[].,").find(byte) != std::string_view::npos;
}

inline std::string OnlyCommands(std::string_view text) {
  std::string commands(SkipShebang(text));
  std::erase_if(commands, [](char byte) { return !IsCommand(byte); });
  return commands;
}

}  // namespace bfbench
