#include "backends/system/interrupt.h"

#include <sys/time.h>
#include <unistd.h>

#include <cerrno>

namespace bfbench {
namespace {

volatile std::sig_atomic_t caught = 0;
volatile std::sig_atomic_t is_impatient = 0;
struct sigaction earlier_alarm_action;

void Catch(int signal) {
  caught = signal;
  LosePatience();
}

// Zero cancels it.
void RepeatAlarm(suseconds_t microseconds) {
  const itimerval timer = {.it_interval = {0, microseconds}, .it_value = {0, microseconds}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace

InterruptGuard::InterruptGuard() {
  struct sigaction action = {};
  action.sa_handler = Catch;
  action.sa_flags = SA_RESTART;
  for (size_t index = 0; index < kInterrupts.size(); ++index) {
    sigaction(kInterrupts[index], nullptr, &earlier_[index]);
    if (earlier_[index].sa_handler != SIG_IGN) sigaction(kInterrupts[index], &action, nullptr);
  }
}

InterruptGuard::~InterruptGuard() {
  for (size_t index = 0; index < kInterrupts.size(); ++index) {
    sigaction(kInterrupts[index], &earlier_[index], nullptr);
  }
  if (const int signal = caught; signal != 0) {
    caught = 0;
    RegainPatience();
    raise(signal);
  }
}

absl::Status CheckInterrupt() {
  return caught == 0 ? absl::OkStatus() : absl::CancelledError("interrupted");
}

void ForgetInterruptGuards() {
  for (const int signal : kInterrupts) {
    if (std::signal(signal, SIG_DFL) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  caught = 0;
  RegainPatience();
}

void LosePatience() {
  if (is_impatient != 0) return;
  is_impatient = 1;
  struct sigaction action = {};
  action.sa_handler = [](int /*signal*/) {};
  sigaction(SIGALRM, &action, &earlier_alarm_action);
  RepeatAlarm(250'000);
}

void RegainPatience() {
  if (is_impatient == 0) return;
  RepeatAlarm(0);
  sigaction(SIGALRM, &earlier_alarm_action, nullptr);
  is_impatient = 0;
}

int WriteFully(int descriptor, std::string_view bytes) {
  constexpr int kMostAlarms = 4;  // A reader gets about a second to take something.
  for (int alarms = 0; !bytes.empty();) {
    if (const ssize_t count = write(descriptor, bytes.data(), bytes.size()); count >= 0) {
      bytes.remove_prefix(count);
      alarms = 0;
    } else if (errno != EINTR || (is_impatient != 0 && ++alarms == kMostAlarms)) {
      return errno;
    }
  }
  return 0;
}

}  // namespace bfbench
