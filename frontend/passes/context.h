// What the passes are told, and where they report.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "frontend/analysis/loop_profile.h"
#include "frontend/passes/pass.h"
#include "frontend/passes/rewrites.h"

namespace bfbench {

// Why a pass left a loop or an if as it was.
struct Remark {
  Pass pass;
  uint32_t source;          // The position of its `[`.
  std::string_view reason;  // A literal, with the loop as its subject: "does I/O".
};

struct PassContext {
  PassSet passes;
  RewriteCounts* rewrites = nullptr;
  LoopProfile* profile = nullptr;  // Steers what is worth doing, never what is sound.
  std::vector<RewriteRecord>* log = nullptr;
  std::vector<Remark>* remarks = nullptr;

  void Record(Rewrite rewrite, uint32_t source) const {
    if (rewrites != nullptr) ++(*rewrites)[static_cast<int>(rewrite)];
    if (log != nullptr) log->push_back({rewrite, source});
  }

  // Returns false, for a rule to return in turn.
  bool Decline(Pass pass, uint32_t source, std::string_view reason) const {
    if (remarks != nullptr) remarks->push_back({pass, source, reason});
    return false;
  }

  // Null for a loop that has not been seen to run.
  const LoopCounts* Observed(uint32_t source) const { return bfbench::Observed(profile, source); }

  // For a test that a rewrite has taken out of the body of `outer`.
  void ExpectReachedLike(uint32_t source, uint32_t outer) const {
    if (Observed(source) != nullptr && Observed(outer) != nullptr) {
      profile->at(source).reached = std::max(Observed(source)->reached, Observed(outer)->reached);
    }
  }

  // For a loop that now makes most of its trips in one leap.
  void ExpectFewTrips(uint32_t source) const {
    if (Observed(source) == nullptr) return;
    LoopCounts& counts = profile->at(source);
    counts.trips = std::min(counts.trips, 2 * counts.entered);
  }

  // For a loop that a rewrite has left only as a fallback.
  void ExpectNoEntries(uint32_t source) const {
    if (profile != nullptr) (*profile)[source] = {.reached = 1};
  }
};

}  // namespace bfbench
