#include "harness/corpus/bundled.h"

#include <filesystem>

#include "harness/system/installation.h"

namespace bfbench {

std::string ConformanceFolder() { return DataPath("programs/conformance"); }

std::string BenchFolder() { return DataPath("programs/bench"); }

std::string SizeFolder(Size size) {
  return size == Size::kMedium ? BenchFolder() : DataPath("programs/sizes/" + Name(size));
}

std::optional<std::string> FindBundled(const std::string& name) {
  if (name.find('/') != std::string::npos) return std::nullopt;
  for (const std::string& folder : {BenchFolder(), ConformanceFolder()}) {
    std::error_code absent;
    std::string path = folder + "/" + name + ".b";
    if (std::filesystem::exists(path, absent)) return path;
  }
  return std::nullopt;
}

bool IsInFolder(const std::string& file, const std::string& folder) {
  std::error_code absent;
  return std::filesystem::equivalent(std::filesystem::absolute(file, absent).parent_path(), folder,
                                     absent);
}

}  // namespace bfbench
