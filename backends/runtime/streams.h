// Where a program's input comes from and its output goes, a buffer at a time.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace bfbench {

// A limit never interrupts these calls: the run stops when they return.
class Streams {
 public:
  virtual ~Streams() = default;

  // The next bytes of input, valid until the next call. Empty at the end.
  virtual absl::StatusOr<std::string_view> Read() = 0;

  // kCancelled means that the reader has gone away, which is nobody's fault. kDeadlineExceeded
  // means that it took nothing although the run had been told to stop.
  virtual absl::Status Write(std::string_view bytes) = 0;

  // Whether a person is watching, so that output should not wait in a buffer.
  virtual bool IsInteractive() const { return false; }
};

class MemoryStreams final : public Streams {
 public:
  // Output past `max_output` bytes is dropped and fails with kResourceExhausted.
  explicit MemoryStreams(std::string_view input,
                         size_t max_output = std::numeric_limits<size_t>::max())
      : input_(input), max_output_(max_output) {}

  absl::StatusOr<std::string_view> Read() override { return std::exchange(input_, {}); }
  absl::Status Write(std::string_view bytes) override;

  const std::string& output() const { return output_; }

 private:
  std::string_view input_;
  size_t max_output_;
  std::string output_;
};

// Standard input and output. It gives up waiting for them when the run is told to stop.
class StandardStreams final : public Streams {
 public:
  StandardStreams();
  // Reads `input` instead of standard input.
  explicit StandardStreams(std::string_view input) : given_input_(input) {}

  absl::StatusOr<std::string_view> Read() override;
  absl::Status Write(std::string_view bytes) override;
  bool IsInteractive() const override;

 private:
  std::optional<std::string_view> given_input_;
  std::array<char, size_t{1} << 16> buffer_;
};

}  // namespace bfbench
