#include "harness/corpus/corpus.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<std::vector<fs::path>> FindPrograms(const fs::path& path, Companions& companions) {
  constexpr std::array<std::string_view, 2> kOtherEndings = {".toml", ".csv"};
  std::error_code error;
  if (!fs::is_directory(path, error)) {
    if (!fs::exists(path, error)) return std::vector<fs::path>{FindBundled(path).value_or(path)};
    if (!HasEnding(path, kInputEndings) && !HasEnding(path, kOutputEndings) &&
        !HasEnding(path, kOtherEndings)) {
      BFBENCH_RETURN_IF_ERROR(companions.NoticeBeside(path));
      return std::vector{path};
    }
    return absl::InvalidArgumentError(path.string() +
                                      " is not a program; name a .b file, or its folder");
  }
  std::vector<fs::path> programs;
  for (fs::recursive_directory_iterator entry(path, error), end; entry != end;
       entry.increment(error)) {
    // Hidden files are editors' and file managers' own.
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (HasEnding(*entry, kProgramEndings)) {
      if (!entry->is_directory(error)) programs.push_back(*entry);
    } else {
      companions.Notice(*entry);
    }
  }
  if (error) return absl::ErrnoToStatus(error.value(), "cannot read " + path.string());
  if (programs.empty()) return absl::NotFoundError(path.string() + " holds no .b or .bf file");
  std::ranges::sort(programs);
  return programs;
}

void WarnOfStrays(const std::vector<std::string>& strays) {
  for (const std::string& file : strays) {
    PrintNote("warning: " + Printable(file) +
              " was not used; beside NAME.b, only NAME.in and NAME.out, .expected or .val are");
  }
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
  Companions companions;
  for (const std::string& path : paths) {
    BFBENCH_ASSIGN_OR_RETURN(const std::vector<fs::path> files, FindPrograms(path, companions));
    for (const fs::path& file : files) {
      std::error_code unreadable;  // LoadCase says why.
      if (!seen.insert(fs::absolute(file, unreadable).lexically_normal()).second) continue;
      BFBENCH_ASSIGN_OR_RETURN(programs.emplace_back(), LoadCaseWith(companions, file, overrides));
    }
  }
  WarnOfStrays(companions.Strays());
  Rename(programs, [](const fs::path& path) {
    return (path.parent_path().filename() / path.stem()).string();
  });
  Rename(programs, [](const fs::path& path) { return path.string(); });
  return programs;
}

}  // namespace bfbench
