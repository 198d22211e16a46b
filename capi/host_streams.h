// The C interface's buffers and callbacks, as Streams.
#pragma once

#include <memory>
#include <utility>

#include "backends/runtime/streams.h"
#include "capi/bfbench.h"

namespace bfbench::capi {

class HostStreams : public Streams {
 public:
  uint64_t bytes_written() const { return bytes_written_; }
  bool has_failed() const { return has_failed_; }

 protected:
  uint64_t bytes_written_ = 0;
  bool has_failed_ = false;
};

// The run's output limit keeps it within `output`.
class BufferStreams final : public HostStreams {
 public:
  BufferStreams(std::string_view input, char* output) : input_(input), output_(output) {}

  absl::StatusOr<std::string_view> Read() override { return std::exchange(input_, {}); }

  absl::Status Write(std::string_view bytes) override {
    bytes_written_ += bytes.copy(output_ + bytes_written_, bytes.size());
    return absl::OkStatus();
  }

 private:
  std::string_view input_;
  char* output_;
};

class CallbackStreams final : public HostStreams {
 public:
  explicit CallbackStreams(const bfbench_callbacks& callbacks) : callbacks_(callbacks) {}

  absl::StatusOr<std::string_view> Read() override {
    if (callbacks_.read == nullptr) return std::string_view();
    const ptrdiff_t count = callbacks_.read(callbacks_.context, buffer_.get(), kCapacity);
    if (count < 0) return Fail("the read callback failed");
    if (count > kCapacity) return Fail("the read callback returned more than its buffer holds");
    return std::string_view(buffer_.get(), count);
  }

  absl::Status Write(std::string_view bytes) override {
    if (callbacks_.write != nullptr &&
        callbacks_.write(callbacks_.context, bytes.data(), bytes.size()) != 0) {
      return Fail("the write callback failed");
    }
    bytes_written_ += bytes.size();
    return absl::OkStatus();
  }

  bool IsInteractive() const override { return callbacks_.unbuffered != 0; }

 private:
  static constexpr ptrdiff_t kCapacity = 1 << 14;

  absl::Status Fail(const char* why) {
    has_failed_ = true;
    return absl::AbortedError(why);
  }

  bfbench_callbacks callbacks_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(kCapacity);
};

}  // namespace bfbench::capi
