#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <ctime>

#include "platform/platform.h"

// The C library's other name for sigaction, which no sanitizer intercepts.
extern "C" int __sigaction(int signal, const struct sigaction* action, struct sigaction* earlier);

#ifdef __SANITIZE_THREAD__
extern "C" void __tsan_init();
#endif

namespace bfbench::platform {
namespace {

// Its address marks the signals of a ThreadTimer.
char timer_mark;

timespec ToTimespec(std::chrono::nanoseconds duration) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(duration);
  return {seconds.count(), (duration - seconds).count()};
}

// Empty unless the runtime is a shared library, as it is with GCC.
AddressRange FindSanitizer() {
#ifdef __SANITIZE_THREAD__
  for (const AddressRange& segment : LoadedSegments()) {
    if (segment.Contains(reinterpret_cast<uintptr_t>(&__tsan_init)) &&
        !segment.Contains(reinterpret_cast<uintptr_t>(&FindSanitizer))) {
      return segment;
    }
  }
#endif
  return {};
}

const AddressRange kSanitizer = FindSanitizer();

}  // namespace

void SetSignalAction(int signal, const struct sigaction* action, struct sigaction* earlier) {
  __sigaction(signal, action, earlier);
}

[[gnu::no_sanitize_thread]] bool InterruptedSanitizer(const void* context) {
  const uintptr_t address = InterruptedAddress(context);
  return address >= kSanitizer.start && address < kSanitizer.end;
}

[[gnu::no_sanitize_thread]] uintptr_t InterruptedAddress([[maybe_unused]] const void* context) {
#if defined(__x86_64__)
  return static_cast<const ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
  return static_cast<const ucontext_t*>(context)->uc_mcontext.pc;
#else
  return 0;  // No code is generated for other CPUs.
#endif
}

const char* SignalName(int signal) { return sigabbrev_np(signal); }

int PollWithMask(std::span<pollfd> descriptors, std::chrono::nanoseconds patience,
                 const sigset_t& mask) {
  const timespec wait = ToTimespec(patience);
  return ppoll(descriptors.data(), descriptors.size(), &wait, &mask);
}

ThreadTimer::ThreadTimer(int signal) {
  sigevent event = {};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = signal;
  event.sigev_value.sival_ptr = &timer_mark;
  event._sigev_un._tid = gettid();
  if (timer_create(CLOCK_MONOTONIC, &event, &id_) != 0) error_ = errno;
}

ThreadTimer::~ThreadTimer() {
  if (error_ == 0) timer_delete(id_);
}

void ThreadTimer::Start(std::chrono::nanoseconds first, std::chrono::nanoseconds period) {
  const itimerspec times = {.it_interval = ToTimespec(period), .it_value = ToTimespec(first)};
  if (error_ == 0) timer_settime(id_, 0, &times, nullptr);
}

bool ThreadTimer::Sent(const siginfo_t& info) {
  return info.si_code == SI_TIMER && info.si_value.sival_ptr == &timer_mark;
}

}  // namespace bfbench::platform
