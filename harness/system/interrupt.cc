#include "harness/system/interrupt.h"

namespace bfbench {
namespace {

volatile std::sig_atomic_t caught = 0;

}  // namespace

InterruptGuard::InterruptGuard() {
  struct sigaction action = {};
  action.sa_handler = [](int signal) { caught = signal; };
  action.sa_flags = SA_RESTART;
  for (size_t index = 0; index < kSignals.size(); ++index) {
    sigaction(kSignals[index], nullptr, &earlier_[index]);
    if (earlier_[index].sa_handler != SIG_IGN) sigaction(kSignals[index], &action, nullptr);
  }
}

InterruptGuard::~InterruptGuard() {
  for (size_t index = 0; index < kSignals.size(); ++index) {
    sigaction(kSignals[index], &earlier_[index], nullptr);
  }
  if (caught != 0) raise(caught);
}

absl::Status CheckInterrupt() {
  return caught == 0 ? absl::OkStatus() : absl::CancelledError("interrupted");
}

}  // namespace bfbench
