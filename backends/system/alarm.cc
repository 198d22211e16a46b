#include "backends/system/alarm.h"

#include <algorithm>
#include <utility>

namespace bfbench {
namespace {

// The longest wait for a cancellation. A signal takes some microseconds, so this costs under 0.1%.
constexpr std::chrono::nanoseconds kPeriod = std::chrono::milliseconds(10);

thread_local const Alarm* current = nullptr;

}  // namespace

Alarm::Alarm(double seconds, const std::atomic<bool>* cancelled)
    : deadline_(seconds), cancelled_(cancelled), outer_(std::exchange(current, this)) {
  NoteMask(unblocked_.earlier());
  const auto left = std::max(deadline_.Left(), std::chrono::nanoseconds(1));
  timer_.Start(cancelled != nullptr ? std::min(left, kPeriod) : left, kPeriod);
}

Alarm::~Alarm() { current = outer_; }

const Alarm* Alarm::Current() { return current; }

// The kernel blocks a signal while its handler runs.
bool Alarm::InterruptedHandler(const ucontext_t& context) const {
  for (int signal = 1; signal < NSIG; ++signal) {
    if (sigismember(&context.uc_sigmask, signal) > sigismember(&mask_, signal)) return true;
  }
  return false;
}

void Alarm::Hold() { MaskSignal(SIG_BLOCK, kSignal); }

// The host may have changed the mask meanwhile.
void Alarm::Release() { NoteMask(MaskSignal(SIG_UNBLOCK, kSignal)); }

void Alarm::NoteMask(const sigset_t& mask) {
  mask_ = mask;
  sigdelset(&mask_, kSignal);
}

}  // namespace bfbench
