// The CPU's own event counts, where the kernel offers them. Virtual machines often have none.
#pragma once

#include <linux/perf_event.h>

#include <array>
#include <cstdint>
#include <optional>

namespace bfbench {

// Instructions, cycles and branch misses, in user mode.
using Counts = std::array<std::optional<uint64_t>, 3>;

struct Events {
  uint32_t type;
  std::array<uint64_t, std::tuple_size_v<Counts>> ids;
};

inline constexpr Events kHardwareEvents = {
    PERF_TYPE_HARDWARE,
    {PERF_COUNT_HW_INSTRUCTIONS, PERF_COUNT_HW_CPU_CYCLES, PERF_COUNT_HW_BRANCH_MISSES}};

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
