// Breaks into a running program from outside, so that no backend has to poll in its loops.
#pragma once

#include <atomic>
#include <csignal>

#include "backends/system/deadline.h"
#include "backends/system/signal_mask.h"
#include "platform/platform.h"

namespace bfbench {

// Signals the thread that made it at a deadline, and again and again after that, so that a signal
// which comes at a bad moment can simply be ignored. With a flag to watch it signals from the
// start. Cancelling is then a plain store, which any thread or signal handler can do.
class Alarm {
 public:
  // Few programs use it, it is ignored by default, and debuggers let it pass.
  static constexpr int kSignal = SIGURG;

  // `seconds` is 0 for no deadline. `cancelled` may be null.
  Alarm(double seconds, const std::atomic<bool>* cancelled);
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;
  ~Alarm();

  // The newest that this thread has, or null.
  static const Alarm* Current();

  // The errno if there is no timer, or 0.
  int error() const { return timer_.error(); }

  // These three are safe in a signal handler.
  bool IsCancelled() const { return cancelled_ != nullptr && *cancelled_; }
  bool IsDue() const { return IsCancelled() || deadline_.Left().count() <= 0; }
  // Whether the signal came while the handler of another was running.
  bool InterruptedHandler(const ucontext_t& context) const;

  // Between these the signal waits, so that it fails none of the host's system calls with EINTR.
  void Hold();
  void Release();

 private:
  void NoteMask(const sigset_t& mask);

  Deadline deadline_;
  const std::atomic<bool>* cancelled_;
  const Alarm* outer_;
  UnblockedSignal unblocked_{kSignal};  // Outlives the timer, so that no signal is left pending.
  sigset_t mask_ = {};                  // The thread's, outside any handler.
  platform::ThreadTimer timer_{kSignal};
};

}  // namespace bfbench
