#include "harness/system/installation.h"

#include <filesystem>

#include "platform/platform.h"

namespace bfbench {
namespace {

// Executables lie in PREFIX/libexec/bfbench, or one level below PREFIX.
std::filesystem::path Prefix() {
  // If it is unknown the paths are relative, and using them fails by name.
  const auto above = std::filesystem::path(platform::ExecutablePath()).parent_path();
  return above.parent_path().filename() == "libexec" ? above.parent_path().parent_path()
                                                     : above.parent_path();
}

}  // namespace

std::string LauncherPath() { return Prefix() / "bin/bfbench"; }

std::string ToolsPath() { return Prefix() / "libexec/bfbench/bfbench-tools"; }

std::string WardenPath() { return Prefix() / "libexec/bfbench/bfbench-warden"; }

std::string DataPath(std::string_view relative) { return Prefix() / "share/bfbench" / relative; }

}  // namespace bfbench
