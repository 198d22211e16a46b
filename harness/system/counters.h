// The CPU's own event counts, where the kernel offers them. Virtual machines often have none.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "platform/platform.h"

namespace bfbench {

// Instructions, cycles and branch misses, in user mode.
using Counts = std::array<std::optional<uint64_t>, 3>;

using Events = std::array<platform::Event, std::tuple_size_v<Counts>>;

inline constexpr Events kHardwareEvents = {platform::Event::kInstructions, platform::Event::kCycles,
                                           platform::Event::kBranchMisses};

// Counts for this process and for the children that it starts afterwards.
class Counters {
 public:
  enum class From { kNow, kExec };  // With kExec, each process counts once it has called exec.

  explicit Counters(From from, const Events& events = kHardwareEvents);
  Counters(const Counters&) = delete;
  Counters& operator=(const Counters&) = delete;
  ~Counters();

  // A count is absent if the kernel refused it, or had to share the counter with another.
  Counts Read() const;

  // The errno of the first count that the kernel refused, or 0.
  int error() const { return error_; }

 private:
  int error_ = 0;
  std::array<int, std::tuple_size_v<Counts>> descriptors_ = {};
};

}  // namespace bfbench
