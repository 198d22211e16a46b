// Results files: the one writer and the one reader. See docs/results-format.md.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/results/sample.h"
#include "harness/system/output_file.h"

namespace bfbench {

class CsvWriter {
 public:
  explicit CsvWriter(OutputFile file) : file_(std::move(file)) {}

  // A new file holds the row on return, so that a killed run loses nothing. A file that was there
  // before stays as it is until Finish.
  absl::Status Write(const Sample& sample);
  absl::Status Finish() { return file_.PutInPlace(); }

 private:
  OutputFile file_;
  bool has_header_ = false;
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
