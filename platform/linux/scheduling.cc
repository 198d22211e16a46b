#include <sched.h>

#include "platform/platform.h"

namespace bfbench::platform {
namespace {

constexpr sched_param kNoPriority = {};

std::optional<cpu_set_t> cores_before_pinning;

}  // namespace

int CurrentCore() { return sched_getcpu(); }

bool PinToCore(int core) {
  if (!cores_before_pinning) {
    sched_getaffinity(0, sizeof(cpu_set_t), &cores_before_pinning.emplace());
  }
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(core, &cores);
  return sched_setaffinity(0, sizeof cores, &cores) == 0;
}

void Unpin() {
  if (cores_before_pinning) sched_setaffinity(0, sizeof(cpu_set_t), &*cores_before_pinning);
}

BatchScheduling::BatchScheduling()
    : has_changed_(sched_getscheduler(0) == SCHED_OTHER &&
                   sched_setscheduler(0, SCHED_BATCH, &kNoPriority) == 0) {}

BatchScheduling::~BatchScheduling() {
  if (has_changed_) sched_setscheduler(0, SCHED_OTHER, &kNoPriority);
}

}  // namespace bfbench::platform
