#include "backends/memoizer/candidate.h"

#include <algorithm>
#include <numeric>

#include "backends/memoizer/chunk.h"
#include "frontend/analysis/cost.h"
#include "frontend/analysis/loop_tree.h"

namespace bfbench::memoizer {
namespace {

// A larger loop has too many ways through it for its steps to repeat.
constexpr int32_t kMaxOps = 96;

// It takes some thirty to repay the way in and out, but an array may still be growing.
constexpr double kFewestTripsPerEntry = 16;

// A loop that stays in place may be one that the passes summarise together with the loop around it.
constexpr double kFewestTripsInPlace = 1000;

// A longer walk within a trip slides the window there and back, and vectors serve it better.
constexpr double kLongestInnerWalk = 4;

// Code that the passes have made free of branches is about as quick as a table.
constexpr double kFewestSurprisesPerTrip = 0.25;

// Estimates. A misprediction costs twice this, but history predicts many of the rarer ways.
constexpr double kCyclesPerSurprise = 8;
constexpr double kInstructionsPerCycle = 3;
constexpr double kMostCyclesPerTrip = 1000;

double RarerWay(double odds) { return std::min(odds, 1 - odds); }

}  // namespace

int32_t StrideOfCandidate(const Program& program, int32_t head, const LoopCounts& counts,
                          double warm_up) {
  const Op& loop = program.ops[head];
  const double fewest_trips =
      2 * counts.trips_that_moved > counts.trips ? kFewestTripsPerEntry : kFewestTripsInPlace;
  if (loop.kind != OpKind::kLoop || loop.arg - head > kMaxOps || counts.trips == 0 ||
      counts.trips_per_entry() < fewest_trips * std::min(warm_up, 1.0)) {
    return 0;
  }
  const std::span<const Op> body(&loop + 1, &program.ops[loop.arg]);
  using enum OpKind;
  if (!CodeSummary::Of(body).HoldsOnly(kAdd, kSet, kMulAdd, kCopy, kMove, kScan, kLoop, kIf)) {
    return 0;
  }

  int32_t stride = 0;
  for (const Op& op : body) {
    if (op.moves()) stride = std::gcd(stride, op.arg);
  }
  if (!body.empty() && body.back().kind == kMove) stride = body.back().arg;
  // A step has to cover two records to be quicker than native code.
  return 2 * int64_t{std::abs(stride)} * program.width().bytes() <= Chunk::kMaxBytes ? stride : 0;
}

int32_t CyclesPerTrip(const Program& fragment, const LoopProfile& profile,
                      const LoopCounts& counts) {
  double instructions = 0;
  double surprises = 0;
  std::vector<double> frequencies = {1 / counts.trips_per_reach()};
  for (const Op& op : fragment.ops) {
    const double reached = frequencies.back();
    instructions += reached * (op.is_arithmetic() ? Cost(fragment, {&op, 1}) : 1);
    if (op.closes()) frequencies.pop_back();
    if (!op.opens() && op.kind != OpKind::kScan) continue;

    const LoopCounts* inner = Observed(&profile, op.source);
    const double entered = inner == nullptr ? reached : reached * inner->share_entered();
    const double length =
        inner == nullptr || op.kind == OpKind::kIf ? 1 : std::max(inner->trips_per_entry(), 1.0);
    const bool is_inner_walk =
        frequencies.size() > 1 && inner != nullptr && inner->trips_that_moved > 0;
    if (is_inner_walk && length > kLongestInnerWalk) return 0;
    if (inner != nullptr) surprises += reached * inner->share_surprising();
    surprises += entered * length * RarerWay(1 / length);
    if (op.opens()) frequencies.push_back(entered * length);
  }
  if (surprises < kFewestSurprisesPerTrip) return 0;
  const double cycles = instructions / kInstructionsPerCycle + surprises * kCyclesPerSurprise;
  return static_cast<int32_t>(std::min(cycles, kMostCyclesPerTrip));
}

}  // namespace bfbench::memoizer
