#include "harness/system/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "absl/strings/str_cat.h"
#include "backends/system/interrupt.h"
#include "harness/system/status_macros.h"
#include "platform/platform.h"

namespace bfbench {
namespace {

// Below this, copying a file costs less than mapping it.
constexpr size_t kSmallestMapped = size_t{32} << 10;
constexpr size_t kPipeChunk = size_t{64} << 10;

absl::Status CannotRead(const std::string& name) {
  return absl::ErrnoToStatus(errno, "cannot read " + name);
}

absl::Status CannotWrite(const std::string& name) {
  return absl::ErrnoToStatus(errno, "cannot write " + name);
}

absl::Status TooLarge(const std::string& name, size_t max_bytes) {
  return absl::OutOfRangeError(
      absl::StrCat(name, " is over the size limit of ", max_bytes >> 20, " MiB"));
}

absl::StatusOr<Bytes> Map(int descriptor, const std::string& name, size_t size) {
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | platform::kPrefault, descriptor, 0);
  if (start == MAP_FAILED) return CannotRead(name);
  return Bytes(std::shared_ptr<void>(start, [size](void* mapping) { munmap(mapping, size); }),
               {static_cast<const char*>(start), size});
}

absl::StatusOr<Bytes> Copy(int descriptor, const std::string& name, size_t expected_size,
                           size_t max_bytes) {
  std::string text(expected_size + 1, '\0');
  for (size_t size = 0; size <= max_bytes;) {
    if (size == text.size()) text.resize(size + kPipeChunk);
    const ssize_t count =
        RetryInterrupted([&] { return read(descriptor, &text[size], text.size() - size); });
    if (count < 0) return CannotRead(name);
    if (count == 0) {
      text.resize(size);
      return Bytes(std::move(text));
    }
    size += count;
  }
  return TooLarge(name, max_bytes);
}

}  // namespace

bool Descriptor::Close() { return !is_open() || close(std::exchange(number_, -1)) == 0; }

Bytes::Bytes(std::string text) {
  auto owner = std::make_shared<const std::string>(std::move(text));
  view_ = *owner;
  owner_ = std::move(owner);
}

absl::StatusOr<Bytes> ReadAll(int descriptor, const std::string& name, size_t max_bytes,
                              Reading reading) {
  struct stat file = {};
  if (fstat(descriptor, &file) != 0) return CannotRead(name);
  const size_t size = S_ISREG(file.st_mode) ? file.st_size : 0;
  if (size > max_bytes) return TooLarge(name, max_bytes);
  if (reading == Reading::kMapped && size >= kSmallestMapped) return Map(descriptor, name, size);
  return Copy(descriptor, name, size, max_bytes);
}

absl::StatusOr<Bytes> ReadFile(const std::string& path, size_t max_bytes, Reading reading) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) return CannotRead(path);
  return ReadAll(file.get(), path, max_bytes, reading);
}

absl::StatusOr<std::optional<Bytes>> ReadFileIfPresent(const std::string& path, size_t max_bytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) {
    if (errno == ENOENT || errno == ENAMETOOLONG) return std::nullopt;
    return CannotRead(path);
  }
  return ReadAll(file.get(), path, max_bytes);
}

absl::Status WriteAll(int descriptor, const std::string& name, std::string_view bytes) {
  errno = WriteFully(descriptor, bytes);
  return errno == 0 ? absl::OkStatus() : CannotWrite(name);
}

absl::Status WriteFile(const std::string& path, std::string_view bytes) {
  Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file.is_open()) return CannotWrite(path);
  BFBENCH_RETURN_IF_ERROR(WriteAll(file.get(), path, bytes));
  return file.Close() ? absl::OkStatus() : CannotWrite(path);
}

}  // namespace bfbench
