#include "harness/system/deadline.h"

#include <algorithm>

#include "harness/system/interrupt.h"

namespace bfbench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kNeverSeconds = 1e9;

}  // namespace

std::chrono::nanoseconds Patience(double seconds) {
  return std::chrono::ceil<std::chrono::nanoseconds>(std::chrono::duration<double>(
      seconds > 0 ? std::min(seconds, kNeverSeconds) : kNeverSeconds));
}

Deadline::Deadline(double seconds_from_now) : moment_(Clock::now() + Patience(seconds_from_now)) {}

bool Deadline::Poll(std::span<pollfd> descriptors) const {
  for (auto left = moment_ - Clock::now(); left.count() > 0; left = moment_ - Clock::now()) {
    if (!CheckInterrupt().ok()) break;
    const auto seconds = std::chrono::floor<std::chrono::seconds>(left);
    const timespec wait = {seconds.count(), std::chrono::nanoseconds(left - seconds).count()};
    if (ppoll(descriptors.data(), descriptors.size(), &wait, nullptr) > 0) return true;
  }
  return false;
}

}  // namespace bfbench
