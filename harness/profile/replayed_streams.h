// The streams of a program that `profile` runs twice on the same input.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "backends/runtime/streams.h"

namespace bfbench {

// Standard output is for the report. The program's own is dropped, unless somebody is typing its
// input and needs to see the prompts.
class ReplayedStreams final : public Streams {
 public:
  // Without an `input`, reads standard input and keeps what it has read.
  explicit ReplayedStreams(std::optional<std::string_view> input);

  bool is_typed() const { return is_typed_; }

  // Starts the input again. Past what was kept, it goes on with standard input, unless that is
  // typed: then the run is cancelled. False if there was too much to keep.
  bool Rewind();

  absl::StatusOr<std::string_view> Read() override;
  absl::Status Write(std::string_view bytes) override;

 private:
  static constexpr size_t kMaxKeptBytes = size_t{256} << 20;

  std::optional<std::string_view> given_;
  StandardStreams standard_;
  bool is_typed_;
  bool has_ended_;
  bool is_rewound_ = false;
  std::string kept_;
  size_t bytes_read_ = 0;
  std::string_view pending_;
};

}  // namespace bfbench
