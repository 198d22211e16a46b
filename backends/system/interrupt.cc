#include "backends/system/interrupt.h"

#include <sys/time.h>
#include <unistd.h>

#include <cerrno>
#include <optional>

#include "backends/system/alarm.h"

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

bool IsImpatient() {
  return is_impatient != 0 || (Alarm::Current() != nullptr && Alarm::Current()->IsDue());
}

// A run holds its alarm back while it calls its streams.
std::optional<UnblockedSignal> LetAlarmIn() {
  if (Alarm::Current() == nullptr) return std::nullopt;
  return std::make_optional<UnblockedSignal>(Alarm::kSignal);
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
  constexpr double kGraceSeconds = 1;  // For a reader to take something.
  const auto alarm = LetAlarmIn();
  for (std::optional<Deadline> grace; !bytes.empty();) {
    if (const ssize_t count = write(descriptor, bytes.data(), bytes.size()); count >= 0) {
      bytes.remove_prefix(count);
      grace.reset();
    } else if (errno != EINTR) {
      return errno;
    } else if (IsImpatient()) {
      if (!grace) grace.emplace(kGraceSeconds);
      if (grace->Left().count() <= 0) return EINTR;
    }
  }
  return 0;
}

ssize_t ReadSome(int descriptor, std::span<char> buffer) {
  const auto alarm = LetAlarmIn();
  while (true) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count >= 0 || errno != EINTR || IsImpatient()) return count;
  }
}

}  // namespace bfbench
