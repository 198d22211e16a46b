// Where the parts of bfbench lie. The build tree has the layout of an installed copy, and either
// can be moved as a whole.
#pragma once

#include <string>
#include <string_view>

namespace bfbench {

// The small executable that runs programs, and hands every other command to the next one.
std::string LauncherPath();
std::string ToolsPath();

// See harness/system/warden.h.
std::string WardenPath();

// Bundled data, such as "programs/bench" or "scripts/plot".
std::string DataPath(std::string_view relative);

}  // namespace bfbench
