#include "harness/corpus/corpus.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "harness/system/installation.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

namespace fs = std::filesystem;

bool HasExtension(const fs::path& path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, absl::AsciiStrToLower(path.extension().string())) != 0;
}

absl::StatusOr<std::vector<fs::path>> FindPrograms(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) {
    if (!HasExtension(path, {".in", ".out", ".toml", ".csv"})) return std::vector{path};
    return absl::InvalidArgumentError(path.string() +
                                      " is not a program; name a .b file, or its folder");
  }
  std::vector<fs::path> programs;
  for (fs::recursive_directory_iterator entry(path, error), end; entry != end;
       entry.increment(error)) {
    // Hidden files are editors' and file managers' own.
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (HasExtension(*entry, {".b", ".bf"}) && !entry->is_directory(error)) {
      programs.push_back(*entry);
    }
  }
  if (error) return absl::ErrnoToStatus(error.value(), "cannot read " + path.string());
  if (programs.empty()) return absl::NotFoundError(path.string() + " holds no .b or .bf file");
  std::ranges::sort(programs);
  return programs;
}

// Results are keyed by name, so two programs must never share one.
void Rename(std::vector<Case>& programs, std::string (*longer_name)(const fs::path&)) {
  std::map<std::string, int> uses;
  for (const Case& program : programs) ++uses[program.name];
  for (Case& program : programs) {
    if (uses[program.name] > 1) program.name = longer_name(program.path);
  }
}

}  // namespace

absl::StatusOr<std::vector<Case>> LoadCorpus(std::span<const std::string> paths,
                                             const Overrides& overrides) {
  std::vector<Case> programs;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    BFBENCH_ASSIGN_OR_RETURN(const std::vector<fs::path> files, FindPrograms(path));
    for (const fs::path& file : files) {
      std::error_code unreadable;  // LoadCase says why.
      if (!seen.insert(fs::absolute(file, unreadable).lexically_normal()).second) continue;
      BFBENCH_ASSIGN_OR_RETURN(programs.emplace_back(), LoadCase(file, overrides));
    }
  }
  Rename(programs, [](const fs::path& path) {
    return (path.parent_path().filename() / path.stem()).string();
  });
  Rename(programs, [](const fs::path& path) { return path.string(); });
  return programs;
}

std::string ConformanceFolder() { return DataPath("programs/conformance"); }

std::string BenchFolder() { return DataPath("programs/bench"); }

}  // namespace bfbench
