// Finds the input and the expected output that lie beside a program, in the layouts that test
// suites use: NAME.out or NAME.b.out, with .expected or .val for .out, in any letter case.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/system/files.h"

namespace bfbench {

inline constexpr std::array<std::string_view, 2> kProgramEndings = {".b", ".bf"};
inline constexpr std::array<std::string_view, 1> kInputEndings = {".in"};
inline constexpr std::array<std::string_view, 3> kOutputEndings = {".out", ".expected", ".val"};

// In any letter case.
bool HasEnding(const std::filesystem::path& path, std::span<const std::string_view> endings);

// Lists each folder once, however many programs it holds.
class Companions {
 public:
  // Fails if two files would do, and they differ.
  absl::StatusOr<std::optional<Bytes>> Read(const std::filesystem::path& program,
                                            std::span<const std::string_view> endings,
                                            size_t max_bytes);

  // Notes a file that was seen. It is among the Strays if it looks like an input or an expected
  // output, and Read never takes it.
  void Notice(const std::filesystem::path& file);
  // Notices the files whose names begin as the program's does.
  absl::Status NoticeBeside(const std::filesystem::path& program);

  std::vector<std::string> Strays() const;

 private:
  using Listing = std::multimap<std::string, std::string>;  // Names, by their lower case.

  absl::StatusOr<const Listing*> ListFolderOf(const std::filesystem::path& file);

  std::map<std::filesystem::path, Listing> listings_;
  std::set<std::filesystem::path> noticed_;
  std::set<std::filesystem::path> taken_;
};

}  // namespace bfbench
