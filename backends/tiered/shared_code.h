// Code sharing between identical loops. Generated programs spell the same idiom out at every use.
// Each copy is a loop of its own, but they can pay for one compilation together.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "backends/tiered/fragment.h"

namespace bfbench {

// For all the loops that do the same, with much the same numbers of trips.
struct SharedCode {
  int64_t work = 0;  // That interpreting them has taken.
  std::optional<NativeCode> code;
  int32_t cycles_per_trip = 0;  // Of that code, where a table might beat it.
};

class CodeCache {
 public:
  // Larger loops are seldom alike.
  static constexpr size_t kMaxSharedOps = 256;

  // For a fragment that has not been optimised yet. Null if it is too large to share.
  SharedCode* SharedBy(const Fragment& fragment);

  SharedCode& Unshared() { return entries_.emplace_back(); }

  // Later fragments get new code. The old stays where it is, as sites may still use it.
  void StopSharing() { by_key_.clear(); }

  std::optional<uint32_t> SourceAt(const void* address) const;

 private:
  std::deque<SharedCode> entries_;
  HashMap<std::vector<int32_t>, SharedCode*> by_key_;
};

}  // namespace bfbench
