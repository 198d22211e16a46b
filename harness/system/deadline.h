#pragma once

#include <poll.h>

#include <chrono>
#include <span>

namespace bfbench {

// How long to wait for a timeout of `seconds`, where 0 means for ever.
std::chrono::nanoseconds Patience(double seconds);

// A moment after which to stop waiting.
class Deadline {
 public:
  // 0 means never.
  explicit Deadline(double seconds_from_now);

  // Sleeps until one of the descriptors has an event. False once the deadline has passed, or
  // an InterruptGuard has caught a signal.
  bool Poll(std::span<pollfd> descriptors) const;

 private:
  std::chrono::steady_clock::time_point moment_;
};

}  // namespace bfbench
