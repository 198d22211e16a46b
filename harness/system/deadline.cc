#include "harness/system/deadline.h"

#include <algorithm>

namespace bfbench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kNeverSeconds = 1e9;

}  // namespace

Deadline::Deadline(double seconds_from_now) {
  const std::chrono::duration<double> wait(
      seconds_from_now > 0 ? std::min(seconds_from_now, kNeverSeconds) : kNeverSeconds);
  moment_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(wait);
}

bool Deadline::Poll(std::span<pollfd> descriptors) const {
  for (auto left = moment_ - Clock::now(); left.count() > 0; left = moment_ - Clock::now()) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(left);
    const timespec wait = {seconds.count(), std::chrono::nanoseconds(left - seconds).count()};
    if (ppoll(descriptors.data(), descriptors.size(), &wait, nullptr) > 0) return true;
  }
  return false;
}

}  // namespace bfbench
