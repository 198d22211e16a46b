// Results files: the one writer and the one reader. See docs/results-format.md.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/results/sample.h"

namespace bfbench {

class CsvWriter {
 public:
  // Writes the header. Fails with kAlreadyExists if the file is there and `overwrite` is not set.
  static absl::StatusOr<CsvWriter> Create(const std::filesystem::path& path, bool overwrite);

  // The row is in the file on return, so that an interrupted run loses nothing.
  absl::Status Write(const Sample& sample);

  const std::filesystem::path& path() const { return path_; }

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  CsvWriter(std::filesystem::path path, File file)
      : path_(std::move(path)), file_(std::move(file)) {}

  absl::Status WriteRow(const std::vector<std::string>& fields);

  std::filesystem::path path_;
  File file_;
};

struct ResultsFile {
  std::string name;
  std::vector<Sample> samples;
  std::vector<std::string> warnings = {};  // Such as that the last row was cut off.
};

// Both read what a spreadsheet makes of a results file too. Errors name the file, row and column.
absl::StatusOr<ResultsFile> ParseResults(const std::string& name, std::string_view text);
absl::StatusOr<ResultsFile> ReadResults(const std::filesystem::path& path);

}  // namespace bfbench
