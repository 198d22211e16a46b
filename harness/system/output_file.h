// A file that the user asked for. What was there before stays whole until the new one is.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "harness/system/files.h"

namespace bfbench {

// Stands near the start of each plot and page, which may then be replaced without --overwrite.
inline constexpr std::string_view kGeneratedMark = "bfbench:generated";

class OutputFile {
 public:
  enum class Replace { kNothing, kGenerated, kAnything };

  // Changes nothing, but fails now if writing is sure to fail later. kAlreadyExists means a file
  // that may not be replaced. A link is followed, and a device or a pipe is written in place.
  static absl::StatusOr<OutputFile> Plan(const std::string& path, Replace replace);

  // For a plot or a page.
  static absl::StatusOr<OutputFile> PlanPage(const std::string& path, bool overwrite) {
    return Plan(path, overwrite ? Replace::kAnything : Replace::kGenerated);
  }

  OutputFile(OutputFile&&) = default;
  OutputFile& operator=(OutputFile&&) = delete;
  ~OutputFile();

  // Writes to a draft beside the target, or to the target once the draft has become that.
  absl::Status Append(std::string_view bytes);
  absl::Status PutInPlace();

  // Both at once.
  absl::Status Write(std::string_view bytes);

  bool replaces_a_file() const { return replaces_a_file_; }
  bool IsSameFile(const OutputFile& other) const;

 private:
  OutputFile(std::string name, std::filesystem::path target)
      : name_(std::move(name)), target_(std::move(target)) {}

  absl::Status OpenDraft();
  void DiscardDraft();

  std::string name_;  // As the user gave it.
  std::filesystem::path target_;
  bool is_device_ = false;
  bool replaces_a_file_ = false;
  Descriptor file_;
  std::string draft_;  // The path of `file_`, until it is in place.
};

}  // namespace bfbench
