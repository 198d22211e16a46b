// The programs that come with bfbench.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace bfbench {

std::string ConformanceFolder();
std::string BenchFolder();

// Of the benchmarks' inputs. Those beside the programs are the medium ones.
enum class Size { kSmall, kMedium, kLarge };
inline constexpr std::array<std::string_view, 3> kSizeNames = {"small", "medium", "large"};

inline std::string Name(Size size) { return std::string(kSizeNames[static_cast<int>(size)]); }

// Holds NAME.in and NAME.out for each benchmark.
std::string SizeFolder(Size size);

// The path of the bundled program that is called `name`.
std::optional<std::string> FindBundled(const std::string& name);

// By whatever path.
bool IsInFolder(const std::string& file, const std::string& folder);

}  // namespace bfbench
