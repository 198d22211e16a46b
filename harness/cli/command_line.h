#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/cli/command.h"

namespace bfbench {

// The main command first.
std::span<const CommandInfo* const> Commands();

// Such as "bfbench run".
std::string FullName(const CommandInfo& info);

// Picks the command, parses its arguments and runs it. Returns what main should.
int RunCommandLine(std::vector<std::string> arguments);

}  // namespace bfbench
