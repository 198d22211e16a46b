#pragma once

#include <array>
#include <csignal>

#include "absl/status/status.h"

namespace bfbench {

// While one lives, Ctrl-C makes every wait for a child fail with kCancelled, so that children and
// temporary files are cleared away on the way out. When it goes, the signal ends the process.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

 private:
  static constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
  std::array<struct sigaction, kSignals.size()> earlier_ = {};
};

// kCancelled once a guard has caught a signal.
absl::Status CheckInterrupt();

}  // namespace bfbench
