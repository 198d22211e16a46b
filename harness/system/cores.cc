#include "harness/system/cores.h"

#include <sched.h>

#include <cerrno>

#include "absl/strings/str_cat.h"

namespace bfbench {
namespace {

std::optional<cpu_set_t> cores_before_pinning;

}  // namespace

absl::Status PinToCore(std::optional<int> core) {
  if (!cores_before_pinning) {
    sched_getaffinity(0, sizeof(cpu_set_t), &cores_before_pinning.emplace());
  }
  const int number = core.value_or(sched_getcpu());
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(number, &cores);
  if (sched_setaffinity(0, sizeof cores, &cores) == 0) return absl::OkStatus();
  return absl::ErrnoToStatus(errno, absl::StrCat("cannot run on core ", number));
}

void Unpin() {
  if (cores_before_pinning) sched_setaffinity(0, sizeof(cpu_set_t), &*cores_before_pinning);
}

}  // namespace bfbench
