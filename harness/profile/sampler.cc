#include "harness/profile/sampler.h"

#include <link.h>
#include <ucontext.h>

#include <algorithm>
#include <cerrno>
#include <span>

namespace bfbench {
namespace {

// Gives a run of 50 ms two hundred samples, and is long beside the microseconds that a tick takes.
// It is measured on the wall clock, as the clocks of processor time tick only every 1 to 10 ms.
// Ticks that fall while the process waits for a core merge into one.
constexpr timespec kPeriod = {.tv_sec = 0, .tv_nsec = 250'000};

const Sampler* volatile current = nullptr;

uintptr_t ProgramCounter([[maybe_unused]] const ucontext_t& context) {
#if defined(__x86_64__)
  return context.uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
  return context.uc_mcontext.pc;
#else
  return 0;  // No code is generated for other CPUs.
#endif
}

}  // namespace

absl::StatusOr<std::unique_ptr<Sampler>> Sampler::Create(Observer observer) {
  sigevent event = {};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGPROF;
  timer_t timer = {};
  if (timer_create(CLOCK_MONOTONIC, &event, &timer) != 0) {
    return absl::ErrnoToStatus(errno, "cannot make a timer for sampling");
  }
  return std::unique_ptr<Sampler>(new Sampler(observer, timer));
}

Sampler::Sampler(Observer observer, timer_t timer) : observer_(observer), timer_(timer) {
  const auto note_segments = [](dl_phdr_info* object, size_t /*size*/, void* sampler) {
    for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD) continue;
      const uintptr_t start = object->dlpi_addr + segment.p_vaddr;
      static_cast<Sampler*>(sampler)->loaded_.emplace_back(start, start + segment.p_memsz);
    }
    return 0;
  };
  dl_iterate_phdr(note_segments, this);

  current = this;
  struct sigaction action = {};
  action.sa_sigaction = OnTick;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  // A limit's handler leaves by a long jump, which must not start inside this one.
  sigfillset(&action.sa_mask);
  sigaction(SIGPROF, &action, &earlier_);
}

Sampler::~Sampler() {
  timer_delete(timer_);
  sigaction(SIGPROF, &earlier_, nullptr);
  current = nullptr;
}

void Sampler::Resume() {
  const itimerspec ticking = {.it_interval = kPeriod, .it_value = kPeriod};
  timer_settime(timer_, 0, &ticking, nullptr);
}

void Sampler::Pause() {
  const itimerspec stopped = {};
  timer_settime(timer_, 0, &stopped, nullptr);
}

void Sampler::OnTick(int /*signal*/, siginfo_t* /*info*/, void* context) {
  const Sampler& sampler = *current;
  const uintptr_t address = ProgramCounter(*static_cast<const ucontext_t*>(context));
  const bool is_loaded = std::ranges::any_of(sampler.loaded_, [&](const auto& segment) {
    return address >= segment.first && address < segment.second;
  });
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number.
  sampler.observer_(is_loaded ? nullptr : reinterpret_cast<const void*>(address));
}

}  // namespace bfbench
