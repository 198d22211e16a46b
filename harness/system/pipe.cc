#include "harness/system/pipe.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "harness/system/status_macros.h"
#include "platform/platform.h"

namespace bfbench {
namespace {

absl::StatusOr<Pipe> MakePipe(size_t capacity) {
  const std::optional<std::array<int, 2>> ends = platform::OpenPipe(capacity);
  if (!ends) return absl::ErrnoToStatus(errno, "cannot make a pipe");
  return Pipe{Descriptor(ends->front()), Descriptor(ends->back())};
}

}  // namespace

absl::StatusOr<Collector> Collector::Create(size_t expected_bytes) {
  BFBENCH_ASSIGN_OR_RETURN(Pipe pipe, MakePipe(expected_bytes));
  fcntl(pipe.reader.get(), F_SETFL, O_NONBLOCK);
  return Collector(std::move(pipe));
}

size_t Collector::Collect() {
  int waiting = 0;
  ioctl(pipe_.reader.get(), FIONREAD, &waiting);
  const size_t size = bytes_.size();
  bytes_.resize(size + waiting);
  const size_t count = std::max<ssize_t>(read(pipe_.reader.get(), &bytes_[size], waiting), 0);
  bytes_.resize(size + count);
  return count;
}

absl::StatusOr<Feeder> Feeder::Create(std::string_view bytes) {
  BFBENCH_ASSIGN_OR_RETURN(Pipe pipe, MakePipe(bytes.size()));
  fcntl(pipe.writer.get(), F_SETFL, O_NONBLOCK);
  Feeder feeder(std::move(pipe), bytes);
  feeder.Feed();
  return feeder;
}

void Feeder::Feed() {
  if (!rest_.empty()) {
    rest_.remove_prefix(
        std::max<ssize_t>(write(pipe_.writer.get(), rest_.data(), rest_.size()), 0));
  }
  if (rest_.empty()) pipe_.writer.Close();
}

}  // namespace bfbench
