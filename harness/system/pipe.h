// Pipes to and from a child, of which this process's end never blocks. It keeps both ends open, so
// a child that closes its own causes neither SIGPIPE nor a busy wait.
#pragma once

#include <poll.h>

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "harness/system/files.h"

namespace bfbench {

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

// Gathers what a child writes.
class Collector {
 public:
  // Up to a limit, the pipe holds `expected_bytes`, so that the child does not have to wait.
  static absl::StatusOr<Collector> Create(size_t expected_bytes = 0);

  int writer() const { return pipe_.writer.get(); }
  pollfd Readable() const { return {pipe_.reader.get(), POLLIN, 0}; }

  // Appends to bytes() what the pipe holds now, and returns how much that was.
  size_t Collect();
  std::string& bytes() { return bytes_; }

 private:
  explicit Collector(Pipe pipe) : pipe_(std::move(pipe)) {}

  Pipe pipe_;
  std::string bytes_;
};

// Gives a child its input, and then the end of it.
class Feeder {
 public:
  // Fills the pipe at once. `bytes` outlives the feeder.
  static absl::StatusOr<Feeder> Create(std::string_view bytes);

  int reader() const { return pipe_.reader.get(); }
  pollfd Writable() const { return {pipe_.writer.get(), POLLOUT, 0}; }

  void Feed();

 private:
  Feeder(Pipe pipe, std::string_view bytes) : pipe_(std::move(pipe)), rest_(bytes) {}

  Pipe pipe_;
  std::string_view rest_;
};

}  // namespace bfbench
