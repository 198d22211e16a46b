#include "backends/runtime/streams.h"

#include <unistd.h>

#include <cerrno>

#include "absl/strings/str_cat.h"

namespace bfbench {

absl::Status MemoryStreams::Write(std::string_view bytes) {
  const size_t room = max_output_ - output_.size();
  output_.append(bytes.substr(0, room));
  if (bytes.size() <= room) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrCat("more than ", max_output_, " bytes of output"));
}

StandardStreams::StandardStreams() = default;

absl::StatusOr<std::string_view> StandardStreams::Read() {
  if (given_input_) return std::exchange(*given_input_, {});
  const ssize_t count = TEMP_FAILURE_RETRY(read(STDIN_FILENO, buffer_.data(), buffer_.size()));
  if (count < 0) return absl::ErrnoToStatus(errno, "cannot read standard input");
  return std::string_view(buffer_.data(), count);
}

absl::Status StandardStreams::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(STDOUT_FILENO, bytes.data(), bytes.size()));
    if (count < 0 && errno == EPIPE) return absl::CancelledError("standard output was closed");
    if (count < 0) return absl::ErrnoToStatus(errno, "cannot write standard output");
    bytes.remove_prefix(count);
  }
  return absl::OkStatus();
}

bool StandardStreams::IsInteractive() const { return isatty(STDOUT_FILENO) != 0; }

}  // namespace bfbench
