#include "harness/system/counters.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace bfbench {

Counters::Counters(From from, const Events& events) {
  perf_event_attr event = {};
  event.size = sizeof event;
  event.type = events.type;
  event.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  event.disabled = event.enable_on_exec = from == From::kExec ? 1 : 0;
  event.inherit = event.exclude_kernel = event.exclude_hv = 1;
  for (size_t index = 0; index < descriptors_.size(); ++index) {
    event.config = events.ids[index];
    descriptors_[index] = static_cast<int>(syscall(SYS_perf_event_open, &event, /*pid=*/0,
                                                   /*cpu=*/-1, /*group=*/-1, PERF_FLAG_FD_CLOEXEC));
    if (descriptors_[index] < 0 && error_ == 0) error_ = errno;
  }
}

Counters::~Counters() {
  for (const int descriptor : descriptors_) {
    if (descriptor >= 0) close(descriptor);
  }
}

Counts Counters::Read() const {
  Counts counts;
  for (size_t index = 0; index < descriptors_.size(); ++index) {
    struct {
      uint64_t count, time_enabled, time_running;
    } reading = {};
    if (descriptors_[index] >= 0 &&
        read(descriptors_[index], &reading, sizeof reading) == sizeof reading &&
        reading.time_running > 0 && reading.time_running == reading.time_enabled) {
      counts[index] = reading.count;
    }
  }
  return counts;
}

}  // namespace bfbench
