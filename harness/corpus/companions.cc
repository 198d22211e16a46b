#include "harness/corpus/companions.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

namespace fs = std::filesystem;

bool LooksLikeCompanion(const fs::path& file) {
  constexpr std::array<std::string_view, 15> kWords = {
      "in",       "input", "stdin", "out", "output", "stdout", "exp",   "expect",
      "expected", "val",   "ans",   "ok",  "golden", "result", "answer"};
  if (HasEnding(file, kProgramEndings)) return false;
  const std::vector<std::string> parts =
      absl::StrSplit(absl::AsciiStrToLower(file.filename().string()), '.');
  return std::any_of(parts.begin() + 1, parts.end(), [&](const std::string& part) {
    return std::ranges::count(kWords, part) != 0;
  });
}

// Whether a program of exactly this name, with or without its ending, is in the folder.
bool NamesProgram(const std::multimap<std::string, std::string>& listing, const std::string& name) {
  return std::ranges::any_of(std::array{"", ".b", ".bf"}, [&](const char* ending) {
    const auto [first, last] = listing.equal_range(absl::AsciiStrToLower(name) + ending);
    return std::any_of(first, last, [&](const auto& entry) {
      return entry.second.starts_with(name) && HasEnding(entry.second, kProgramEndings);
    });
  });
}

// Of a.b and A.b in one folder, each keeps its own files.
bool BelongsToAnother(const std::multimap<std::string, std::string>& listing, const fs::path& file,
                      const fs::path& program) {
  return file.stem() != program.stem() && file.stem() != program.filename() &&
         NamesProgram(listing, file.stem());
}

}  // namespace

bool HasEnding(const fs::path& path, std::span<const std::string_view> endings) {
  return std::ranges::count(endings, absl::AsciiStrToLower(path.extension().string())) != 0;
}

absl::StatusOr<std::optional<Bytes>> Companions::Read(const fs::path& program,
                                                      std::span<const std::string_view> endings,
                                                      size_t max_bytes) {
  BFBENCH_ASSIGN_OR_RETURN(const Listing* listing, ListFolderOf(program));
  std::set<fs::path> candidates;
  for (const fs::path& name : {program.stem(), program.filename()}) {
    for (const std::string_view ending : endings) {
      const auto [first, last] =
          listing->equal_range(absl::AsciiStrToLower(name.string()).append(ending));
      for (auto entry = first; entry != last; ++entry) {
        if (BelongsToAnother(*listing, entry->second, program)) continue;
        candidates.insert(program.parent_path() / entry->second);
      }
    }
  }
  std::optional<Bytes> agreed;
  for (const fs::path& file : candidates) {
    BFBENCH_ASSIGN_OR_RETURN(const Bytes contents, ReadFile(file, max_bytes));
    if (agreed && agreed->view() != contents.view()) {
      return absl::InvalidArgumentError(candidates.begin()->string() + " and " + file.string() +
                                        " both belong to " + program.string() +
                                        ", but differ; remove one");
    }
    agreed = contents;
    taken_.insert(file.lexically_normal());
  }
  return agreed;
}

void Companions::Notice(const fs::path& file) {
  if (LooksLikeCompanion(file)) noticed_.insert(file.lexically_normal());
}

absl::Status Companions::NoticeBeside(const fs::path& program) {
  BFBENCH_ASSIGN_OR_RETURN(const Listing* listing, ListFolderOf(program));
  const std::string start = absl::AsciiStrToLower(program.stem().string()) + '.';
  for (auto entry = listing->lower_bound(start);
       entry != listing->end() && entry->first.starts_with(start); ++entry) {
    if (BelongsToAnother(*listing, entry->second, program)) continue;
    Notice(program.parent_path() / entry->second);
  }
  return absl::OkStatus();
}

std::vector<std::string> Companions::Strays() const {
  std::vector<std::string> strays;
  std::ranges::set_difference(noticed_, taken_, std::back_inserter(strays));
  return strays;
}

absl::StatusOr<const Companions::Listing*> Companions::ListFolderOf(const fs::path& file) {
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
  const auto [known, is_new] = listings_.try_emplace(folder);
  if (!is_new) return &known->second;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    known->second.emplace(absl::AsciiStrToLower(name), name);
  }
  if (error) return absl::ErrnoToStatus(error.value(), "cannot read " + folder.string());
  return &known->second;
}

}  // namespace bfbench
