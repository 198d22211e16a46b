// Generated programs spell the same idiom out at every use. Each copy is a loop of its own, but
// they can pay for one compilation together, and share its code.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "backends/jit/native_code.h"

namespace bfbench {

// Loops that do the same, with much the same numbers of trips.
struct Twins {
  int64_t work = 0;  // That interpreting them has taken.
  std::optional<NativeCode> code;
};

class TwinRegistry {
 public:
  // For a fragment that has not been optimised yet.
  Twins& Of(const Program& fragment, const LoopProfile& profile);

  // For one that is too large to have any.
  Twins& Single() { return twins_.emplace_back(); }

 private:
  std::deque<Twins> twins_;
  absl::flat_hash_map<std::vector<int32_t>, Twins*> by_key_;
};

}  // namespace bfbench
