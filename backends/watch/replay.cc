#include "backends/watch/replay.h"

#include "backends/watch/stepper.h"

namespace bfbench {
namespace {

// Fails at a read for which the recording has nothing.
class Playback final : public Streams {
 public:
  explicit Playback(const RecordingStreams& recording)
      : input_(recording.input()), ends_(recording.has_all() && recording.has_ended()) {}

  absl::StatusOr<std::string_view> Read() override {
    if (input_.empty() && !ends_) return absl::Status(absl::StatusCode::kOutOfRange, "");
    return std::exchange(input_, {});
  }
  absl::Status Write(std::string_view /*bytes*/) override { return absl::OkStatus(); }

 private:
  std::string_view input_;
  bool ends_;
};

}  // namespace

absl::StatusOr<std::string_view> RecordingStreams::Read() {
  absl::StatusOr<std::string_view> bytes = streams_.Read();
  if (!bytes.ok()) return bytes;
  const size_t kept = input().size();
  bytes->copy(record_->data() + kept, kCapacity - kept);
  bytes_read_ += bytes->size();
  has_ended_ = bytes->empty();
  return bytes;
}

std::optional<uint32_t> Replay(const Program& program, const RecordingStreams& recording,
                               Ending ending, const Limits& limits, uint64_t tape_cells) {
  const Op* volatile last = nullptr;  // Read after a signal has ended the run.
  auto follow = [&last](const Op& op, const auto& /*cursor*/) { last = &op; };
  Stepper stepper(program, follow);
  Playback playback(recording);
  const Ending again = Execute(stepper, playback, limits, tape_cells).ending;
  const bool was_waiting =
      ending == Ending::kTimeout && again == Ending::kFailed && recording.has_all();
  if (last == nullptr || (again != ending && !was_waiting)) return std::nullopt;
  return uint32_t{last->source};
}

}  // namespace bfbench
