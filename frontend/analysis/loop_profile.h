// How the loops of a running program have behaved.
#pragma once

#include <algorithm>
#include <cstdint>

#include "frontend/hash_map.h"

namespace bfbench {

// What one loop, if or scan has been seen to do.
struct LoopCounts {
  uint64_t reached = 0;  // Times that control came to it.
  uint64_t entered = 0;  // Of those, the times that it made a trip.
  uint64_t trips = 0;
  uint64_t trips_that_moved = 0;  // That ended elsewhere on the tape than they began.

  double share_entered() const { return Ratio(entered, reached); }
  // How often the first test goes its rarer way.
  double share_surprising() const { return std::min(share_entered(), 1 - share_entered()); }
  double trips_per_entry() const { return Ratio(trips, entered); }
  double trips_per_reach() const { return Ratio(trips, reached); }

  static double Ratio(uint64_t part, uint64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  }
};

// By the source position of each `[`, which ops keep through every pass.
using LoopProfile = HashMap<uint32_t, LoopCounts>;

// Null without a profile, and for a loop that has not been seen to run.
inline const LoopCounts* Observed(const LoopProfile* profile, uint32_t source) {
  if (profile == nullptr) return nullptr;
  const auto found = profile->find(source);
  return found == profile->end() || found->second.reached == 0 ? nullptr : &found->second;
}

}  // namespace bfbench
