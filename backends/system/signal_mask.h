#pragma once

#include <csignal>

namespace bfbench {

// Blocks or unblocks one signal in this thread, as `how` says, and returns the mask from before.
inline sigset_t MaskSignal(int how, int signal) {
  sigset_t one;
  sigset_t earlier;
  sigemptyset(&one);
  sigaddset(&one, signal);
  pthread_sigmask(how, &one, &earlier);
  return earlier;
}

// Lets a signal reach this thread for as long as it lives.
class UnblockedSignal {
 public:
  explicit UnblockedSignal(int signal)
      : signal_(signal), earlier_(MaskSignal(SIG_UNBLOCK, signal)) {}
  UnblockedSignal(const UnblockedSignal&) = delete;
  UnblockedSignal& operator=(const UnblockedSignal&) = delete;
  ~UnblockedSignal() {
    if (sigismember(&earlier_, signal_) == 1) MaskSignal(SIG_BLOCK, signal_);
  }

  const sigset_t& earlier() const { return earlier_; }

 private:
  int signal_;
  sigset_t earlier_;
};

}  // namespace bfbench
