// At ever longer intervals a run pauses, to try specialising and to renew its profile. Either may
// be wasted, so each gets a fixed share of the work done so far. Work is counted in interpreted
// ops.
#pragma once

#include <algorithm>
#include <cstdint>

namespace bfbench {

class Checkpoints {
 public:
  explicit Checkpoints(double warm_up) : warm_up_(warm_up) {}

  // The work to do before the next one.
  int64_t WaitAfter(int64_t work) const {
    constexpr double kForEver = 1e15;
    const double wait = std::max(warm_up_ * kFirstWait, kGrowth * static_cast<double>(work));
    return static_cast<int64_t>(std::clamp(wait, kShortestWait, kForEver));
  }

  static int64_t AllowanceAfter(int64_t work) { return kLeastAllowance + work / kWorkPerAllowance; }

  // `warming` is all that has been spent on interpreting and compiling, which is about what a new
  // profile would cost again.
  bool IsTimeToProfile(int64_t work, int64_t warming) const {
    return static_cast<double>(work) >=
           std::min(warm_up_, 1.0) * kWorkPerProfile * static_cast<double>(warming);
  }

 private:
  // About 3 ms. A run that ends sooner has little to gain, and one that starts sooner may not have
  // laid out its tape yet.
  static constexpr double kFirstWait = 2'000'000;
  static constexpr double kShortestWait = 50;

  // Each is three times as far into the run as the last. So allowances of 1.3% add up to 2%.
  static constexpr double kGrowth = 2;
  static constexpr int64_t kWorkPerAllowance = 75;
  // Enough for the few traces that show whether the code is mostly scaffolding.
  static constexpr int64_t kLeastAllowance = 40'000;

  static constexpr double kWorkPerProfile = 100;

  double warm_up_;
};

}  // namespace bfbench
