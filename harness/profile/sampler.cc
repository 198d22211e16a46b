#include "harness/profile/sampler.h"

#include <algorithm>
#include <chrono>

namespace bfbench {
namespace {

// Gives a run of 50 ms two hundred samples, and is long beside the microseconds that a tick takes.
// It is measured on the wall clock, as the clocks of processor time tick only every 1 to 10 ms.
// Ticks that fall while the process waits for a core merge into one.
constexpr std::chrono::microseconds kPeriod(250);

const Sampler* volatile current = nullptr;

}  // namespace

absl::StatusOr<std::unique_ptr<Sampler>> Sampler::Create(Observer observer) {
  std::unique_ptr<Sampler> sampler(new Sampler(observer));
  if (const int error = sampler->timer_->error(); error != 0) {
    return absl::ErrnoToStatus(error, "cannot make a timer for sampling");
  }
  return sampler;
}

Sampler::Sampler(Observer observer) : observer_(observer) {
  current = this;
  struct sigaction action = {};
  action.sa_sigaction = OnTick;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  // A limit's handler leaves by a long jump, which must not start inside this one.
  sigfillset(&action.sa_mask);
  sigaction(SIGPROF, &action, &earlier_);
}

Sampler::~Sampler() {
  timer_.reset();
  sigaction(SIGPROF, &earlier_, nullptr);
  current = nullptr;
}

void Sampler::Resume() { timer_->Start(kPeriod, kPeriod); }

void Sampler::Pause() { timer_->Stop(); }

void Sampler::OnTick(int /*signal*/, siginfo_t* /*info*/, void* context) {
  const Sampler& sampler = *current;
  const uintptr_t address = platform::InterruptedAddress(context);
  const bool is_loaded = std::ranges::any_of(
      sampler.loaded_, [&](const auto& segment) { return segment.Contains(address); });
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number.
  sampler.observer_(is_loaded ? nullptr : reinterpret_cast<const void*>(address));
}

}  // namespace bfbench
