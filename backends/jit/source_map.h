// Which loop of the source each stretch of machine code belongs to.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "frontend/ir.h"
#include "frontend/source.h"

namespace bfbench::jit {

// Stands for a source position where there is no loop.
inline constexpr uint32_t kTopLevel = std::numeric_limits<uint32_t>::max();

// For each op, the source position of the innermost loop, if or scan that it is part of.
std::vector<uint32_t> InnermostLoops(const Program& program);

class SourceMap {
 public:
  // From `offset` on, the code is for this position. Offsets come in order.
  void Add(uint32_t offset, uint32_t source) {
    if (source != stretches_.back().source) stretches_.push_back({offset, source});
  }

  std::optional<uint32_t> SourceAt(size_t offset) const;

  // Names the stretches of `code` in the file where `perf` looks.
  absl::Status AppendToPerfMap(std::span<const std::byte> code, const LineIndex& lines) const;

 private:
  struct Stretch {
    uint32_t offset;
    uint32_t source;
  };

  std::vector<Stretch> stretches_ = {{0, kTopLevel}};
};

}  // namespace bfbench::jit
