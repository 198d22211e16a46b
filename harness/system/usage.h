// What a run cost. Plain data, so that it can be sent from one process to another.
#pragma once

#include <sys/resource.h>

#include <cstdint>
#include <ctime>

#include "harness/system/counters.h"

namespace bfbench {

struct Usage {
  uint64_t wall_ns = 0;
  uint64_t cpu_ns = 0;
  uint64_t peak_memory_bytes = 0;
  Counts counts = {};
};

inline constexpr uint64_t kNanosPerSecond = 1'000'000'000;

inline uint64_t NowNs(clockid_t clock = CLOCK_MONOTONIC) {
  timespec now = {};
  clock_gettime(clock, &now);
  return now.tv_sec * kNanosPerSecond + now.tv_nsec;
}

inline double Seconds(uint64_t nanoseconds) {
  return static_cast<double>(nanoseconds) / kNanosPerSecond;
}

inline uint64_t CpuNs(const rusage& usage) {
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * kNanosPerSecond +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
}

}  // namespace bfbench
