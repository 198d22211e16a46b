#include "backends/runtime/streams.h"

#include <unistd.h>

#include <cerrno>

#include "absl/strings/str_cat.h"
#include "backends/system/interrupt.h"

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
  const ssize_t count = ReadSome(STDIN_FILENO, buffer_);
  if (count < 0 && errno == EINTR) return absl::DeadlineExceededError("no input came");
  if (count < 0) return absl::ErrnoToStatus(errno, "cannot read standard input");
  return std::string_view(buffer_.data(), count);
}

absl::Status StandardStreams::Write(std::string_view bytes) {
  switch (const int error = WriteFully(STDOUT_FILENO, bytes)) {
    case 0: return absl::OkStatus();
    case EPIPE: return absl::CancelledError("standard output was closed");
    case EINTR: return absl::DeadlineExceededError("nothing reads standard output");
    default: return absl::ErrnoToStatus(error, "cannot write standard output");
  }
}

bool StandardStreams::IsInteractive() const { return isatty(STDOUT_FILENO) != 0; }

}  // namespace bfbench
