#pragma once

#include <filesystem>
#include <utility>

#include "absl/status/statusor.h"

namespace bfbench {

// A new folder that only this user can read, removed with its contents when this goes.
class ScratchFolder {
 public:
  static absl::StatusOr<ScratchFolder> Create();

  ScratchFolder(ScratchFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  ScratchFolder& operator=(ScratchFolder&&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  explicit ScratchFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

}  // namespace bfbench
