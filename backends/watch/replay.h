// Finds where a run stopped by running it again. An interpreter keeps its place in a register, and
// writing that down as it goes would slow every run for the sake of the few that hit a limit.
#pragma once

#include <memory>
#include <optional>

#include "backends/backend.h"

namespace bfbench {

// Passes everything on, and keeps the start of the input.
class RecordingStreams final : public Streams {
 public:
  explicit RecordingStreams(Streams& streams) : streams_(streams) {}

  absl::StatusOr<std::string_view> Read() override;
  absl::Status Write(std::string_view bytes) override { return streams_.Write(bytes); }
  bool IsInteractive() const override { return streams_.IsInteractive(); }

  std::string_view input() const { return {record_->data(), std::min(bytes_read_, kCapacity)}; }
  bool has_all() const { return bytes_read_ <= kCapacity; }
  bool has_ended() const { return has_ended_; }

 private:
  // Copying more would show in the time of a filter.
  static constexpr size_t kCapacity = size_t{4} << 20;
  using Record = std::array<char, kCapacity>;

  Streams& streams_;
  // Left untouched, so that only the part which is filled costs memory.
  std::unique_ptr<Record> record_{new Record};
  size_t bytes_read_ = 0;
  bool has_ended_ = false;
};

// The source position of the op at which the recorded run comes to that `ending` again, or waits
// for input that had not come. For a timeout it is where the replay is after its own.
std::optional<uint32_t> Replay(const Program& program, const RecordingStreams& recording,
                               Ending ending, const Limits& limits, uint64_t tape_cells);

}  // namespace bfbench
