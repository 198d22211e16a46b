// Whole files, read and written with errors that name the file and the cause.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace bfbench {

// Closes a file descriptor when it goes.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { Close(); }

  int get() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  // False when the kernel reports an error, as it may for a write that it had put off.
  bool Close();

 private:
  int number_;
};

// Bytes that never change, and so are shared by all copies.
class Bytes {
 public:
  Bytes() = default;
  explicit Bytes(std::string text);
  Bytes(std::shared_ptr<const void> owner, std::string_view view)
      : owner_(std::move(owner)), view_(view) {}

  std::string_view view() const { return view_; }
  Bytes Slice(size_t start, size_t count = std::string_view::npos) const {
    return {owner_, view_.substr(start, count)};
  }

 private:
  std::shared_ptr<const void> owner_;
  std::string_view view_;
};

// Mapping a large file is quicker than copying it, but the bytes then change with the file, or
// fault if it shrinks. So it suits only what is read at once and not again.
enum class Reading { kCopied, kMapped };

// Reads a file, pipe or device to its end. More than `max_bytes` is kOutOfRange, which for a
// regular file is known without reading it. A missing file is kNotFound.
absl::StatusOr<Bytes> ReadFile(const std::string& path, size_t max_bytes,
                               Reading reading = Reading::kCopied);
absl::StatusOr<Bytes> ReadAll(int descriptor, const std::string& name, size_t max_bytes,
                              Reading reading = Reading::kCopied);

// As ReadFile, but a missing file is no error.
absl::StatusOr<std::optional<Bytes>> ReadFileIfPresent(const std::string& path, size_t max_bytes);

// Creates or replaces the file in place. What users ask for is an OutputFile instead.
absl::Status WriteFile(const std::string& path, std::string_view bytes);
absl::Status WriteAll(int descriptor, const std::string& name, std::string_view bytes);

}  // namespace bfbench
