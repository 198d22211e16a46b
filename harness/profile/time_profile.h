// Where the time of `run` goes, found by sampling a real run. See docs/profile.md.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "harness/profile/profile.h"

namespace bfbench {

// What a sample found the process doing.
enum class Phase : uint8_t {
  kInterpreter,
  kCompiler,
  kGeneralCode,
  kMemoizer,
  kSpecializer,
  kSpecializedInterpreter,
  kSpecializedCompiler,
  kSpecializedCode,
};

inline constexpr size_t kPhaseCount = static_cast<size_t>(Phase::kSpecializedCode) + 1;

// Samples in a loop's own native code, apart from that of the loops in it.
struct SampledLoop {
  ProfiledLoop loop = {};
  uint64_t general = 0;
  uint64_t specialized = 0;

  uint64_t samples() const { return general + specialized; }
};

struct TimeProfile {
  Outcome outcome;
  double seconds = 0;  // Of processor time, without parsing.
  std::array<uint64_t, kPhaseCount> samples = {};
  std::vector<SampledLoop> loops = {};  // Those with samples, the most first.
  std::vector<Specialization> specializations = {};
};

// Runs the program as `run` would. `loops` are all of its loops, in the order of the source. Time
// in `streams.Read` is not sampled, as it may be spent waiting.
absl::StatusOr<TimeProfile> RunSampled(const Source& source, const Dialect& dialect,
                                       std::span<const ProfiledLoop> loops, Streams& streams,
                                       const Limits& limits = {},
                                       uint64_t tape_cells = kDefaultTapeCells);

}  // namespace bfbench
