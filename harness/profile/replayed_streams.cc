#include "harness/profile/replayed_streams.h"

#include <unistd.h>

#include <utility>

#include "harness/system/files.h"

namespace bfbench {

// The room for the input is reserved once, as pages that are not filled cost nothing.
ReplayedStreams::ReplayedStreams(std::optional<std::string_view> input)
    : given_(input),
      is_typed_(!input && isatty(STDIN_FILENO) != 0),
      has_ended_(input.has_value()),
      pending_(input.value_or("")) {
  if (!input) kept_.reserve(kMaxKeptBytes);
}

bool ReplayedStreams::Rewind() {
  is_rewound_ = true;
  pending_ = given_.value_or(kept_);
  return bytes_read_ == kept_.size();
}

absl::StatusOr<std::string_view> ReplayedStreams::Read() {
  if (!pending_.empty() || has_ended_) return std::exchange(pending_, {});
  if (is_rewound_ && is_typed_) return absl::CancelledError("the typed input has run out");
  absl::StatusOr<std::string_view> bytes = standard_.Read();
  if (!bytes.ok()) return bytes;
  has_ended_ = bytes->empty();
  if (!is_rewound_ && (bytes_read_ += bytes->size()) <= kMaxKeptBytes) kept_ += *bytes;
  return bytes;
}

absl::Status ReplayedStreams::Write(std::string_view bytes) {
  if (!is_typed_ || is_rewound_) return absl::OkStatus();
  return WriteAll(STDERR_FILENO, "standard error", bytes);
}

}  // namespace bfbench
