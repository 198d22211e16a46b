#pragma once

#include <algorithm>
#include <chrono>

namespace bfbench {

// A moment after which to stop waiting.
class Deadline {
 public:
  // 0 means never.
  explicit Deadline(double seconds_from_now = 0)
      : moment_(Clock::now() +
                std::chrono::ceil<Clock::duration>(std::chrono::duration<double>(
                    seconds_from_now > 0 ? std::min(seconds_from_now, kNever) : kNever))) {}

  // Not positive once the moment has passed.
  std::chrono::nanoseconds Left() const { return moment_ - Clock::now(); }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr double kNever = 1e9;

  Clock::time_point moment_;
};

}  // namespace bfbench
