#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <fstream>

#include "platform/platform.h"

namespace bfbench::platform {
namespace {

uint64_t ConfigOf(Event event) {
  switch (event) {
    case Event::kInstructions: return PERF_COUNT_HW_INSTRUCTIONS;
    case Event::kCycles: return PERF_COUNT_HW_CPU_CYCLES;
    case Event::kBranchMisses: return PERF_COUNT_HW_BRANCH_MISSES;
    case Event::kPageFaults: return PERF_COUNT_SW_PAGE_FAULTS;
  }
  return PERF_COUNT_HW_MAX;  // The kernel refuses it.
}

}  // namespace

std::string CpuModel() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 1);
  }
  return "";
}

// The file reads "always [madvise] never".
std::string HugePageMode() {
  std::ifstream modes("/sys/kernel/mm/transparent_hugepage/enabled");
  for (std::string word; modes >> word;) {
    if (word.starts_with('[')) return word.substr(1, word.size() - 2);
  }
  return "";
}

int OpenCounter(Event event, bool from_exec) {
  perf_event_attr counter = {};
  counter.size = sizeof counter;
  counter.type = event == Event::kPageFaults ? PERF_TYPE_SOFTWARE : PERF_TYPE_HARDWARE;
  counter.config = ConfigOf(event);
  counter.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  counter.disabled = counter.enable_on_exec = from_exec ? 1 : 0;
  counter.inherit = counter.exclude_kernel = counter.exclude_hv = 1;
  return static_cast<int>(syscall(SYS_perf_event_open, &counter, /*pid=*/0, /*cpu=*/-1,
                                  /*group=*/-1, PERF_FLAG_FD_CLOEXEC));
}

std::optional<uint64_t> ReadCounter(int descriptor) {
  struct {
    uint64_t count, time_enabled, time_running;
  } reading = {};
  if (read(descriptor, &reading, sizeof reading) != sizeof reading || reading.time_running == 0 ||
      reading.time_running != reading.time_enabled) {
    return std::nullopt;
  }
  return reading.count;
}

}  // namespace bfbench::platform
