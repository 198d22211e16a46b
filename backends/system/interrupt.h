// Ending in good order on Ctrl-C and its kin, whatever the process is waiting for.
#pragma once

#include <sys/types.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <span>
#include <string_view>

#include "absl/status/status.h"

namespace bfbench {

inline constexpr std::array kInterrupts = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE};

// While one lives, an interrupt ends every wait for a child, so that children and temporary files
// are cleared away on the way out. When it goes, the signal takes its usual course.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

 private:
  std::array<struct sigaction, kInterrupts.size()> earlier_ = {};
};

// kCancelled once a guard has caught a signal.
absl::Status CheckInterrupt();

// For a forked child, which has its parent's handlers but will never leave its parent's guards.
void ForgetInterruptGuards();

// A process that has been told to stop still writes what it has, but does not wait long for a
// reader. Between these two calls, SIGALRM breaks into blocked writes. The first is safe in a
// signal handler, and a guard calls both.
void LosePatience();
void RegainPatience();

// These two also lose patience when the thread's Alarm is due.

// Returns 0 or the errno, which is EINTR if patience was lost and the reader took nothing.
int WriteFully(int descriptor, std::string_view bytes);

// As read, which fails with EINTR only if patience was lost.
ssize_t ReadSome(int descriptor, std::span<char> buffer);

// Makes a system call again for as long as it fails with EINTR.
template <typename Call>
auto RetryInterrupted(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

}  // namespace bfbench
