#include "harness/engines/sizing.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "harness/gate/judgement.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Lets a dozen programs have a few samples each within the usual budget.
constexpr double kMaxSeconds = 3;
// An entrant's time on one benchmark is seldom more than this many times that on another.
constexpr double kSpread = 4;
// The least by which a size multiplies the work of the one before.
constexpr double kGrowth = 40;
// The medium inputs all take about as many commands, so a few stand for all. The large ones differ
// by a thousand times, as each is made to keep the best optimiser busy.
constexpr int kMediumProgramsTried = 2;

// The longest that a benchmark took, apart from start-up. It is over `max_seconds` if one was cut
// short.
absl::StatusOr<double> Try(std::span<const Case> programs, Size size, Runner& runner, Bounds bounds,
                           double max_seconds) {
  const double startup = Seconds(runner.identity().startup_ns.value_or(0));
  bounds.timeout_seconds = startup + max_seconds;
  double longest = 0;
  int tried = 0;
  for (Case program : programs) {
    if (program.size.empty() || program.misfit) continue;
    if (size == Size::kMedium && tried == kMediumProgramsTried) break;
    BFBENCH_RETURN_IF_ERROR(Resize(program, size));
    BFBENCH_ASSIGN_OR_RETURN(const Attempt attempt,
                             runner.Try(program, BoundsFor(program, bounds), Purpose::kTiming));
    if (attempt.end == Attempt::End::kTimeout) return 2 * max_seconds;
    if (!attempt.halted()) continue;
    ++tried;
    const uint64_t building_ns = runner.identity().opt_level ? 0 : attempt.prepare_ns.value_or(0);
    longest =
        std::max(longest, Seconds(attempt.usage.wall_ns) - std::max(startup, Seconds(building_ns)));
  }
  return longest;
}

}  // namespace

absl::StatusOr<SizeChoice> ChooseSize(std::span<const Case> programs,
                                      std::span<Runner* const> runners, const Bounds& bounds) {
  const double max_seconds = bounds.timeout_seconds == 0
                                 ? kMaxSeconds
                                 : std::min(kMaxSeconds, bounds.timeout_seconds / kSpread);
  const auto too_slow = [](Size fitting, const Runner& runner, Size next) {
    return SizeChoice{fitting, runner.identity().label + " is too slow for " + Name(next)};
  };
  Progress progress;
  const Runner* slowest = nullptr;
  double longest = 0;
  for (const auto& [fitting, next] :
       {std::pair(Size::kSmall, Size::kMedium), std::pair(Size::kMedium, Size::kLarge)}) {
    if (longest * kGrowth > max_seconds) return too_slow(fitting, *slowest, next);
    // Engines come last in the list, and are the likeliest to end the trial.
    for (auto runner = runners.rbegin(); runner != runners.rend(); ++runner) {
      progress.Show(0, "trying the " + Name(next) + " size on " + (*runner)->identity().label);
      BFBENCH_ASSIGN_OR_RETURN(const double seconds,
                               Try(programs, next, **runner, bounds, max_seconds));
      if (seconds > max_seconds) return too_slow(fitting, **runner, next);
      if (seconds > longest) std::tie(longest, slowest) = std::pair(seconds, *runner);
    }
  }
  return SizeChoice{Size::kLarge, "every entrant is fast enough for it"};
}

}  // namespace bfbench
