// Which shape of code suits each loop, if and scan. Every shape is correct; the choice only steers
// speed, and none of it depends on the CPU's instructions.
#pragma once

#include <optional>
#include <vector>

#include "backends/backend.h"
#include "backends/jit/lir/lir.h"
#include "frontend/ir.h"

namespace bfbench::jit {

// How a loop, if or scan is expected to go.
struct Odds {
  float entered;  // That the first test leads into it.
  float repeats;  // That a later one does.
};

// Frequencies multiply with nesting, which may be a million deep.
inline constexpr float kLowestFrequency = 1e-12F;
inline constexpr float kHighestFrequency = 1e12F;

struct LoopShape {
  int peeled_trips = 0;
  std::optional<lir::Sweep> sweep;  // To follow the peeled trips.
  int unroll = 1;
  bool duplicates_tails = false;  // Within its body.
};

struct ScanShape {
  int first_steps = 0;  // Each has its own code, before the rest.
  bool uses_vectors = false;
};

class Shapes {
 public:
  Shapes(const Program& program, const PassContext& context, const Options& options);

  bool is_baseline() const { return is_baseline_; }
  double warm_up() const { return warm_up_; }

  Odds OddsOf(int32_t index) const { return is_baseline_ ? ObservedOdds(index) : odds_[index]; }

  // `in_duplicating_loop` says whether it lies right within a loop that duplicates tails.
  LoopShape OfLoop(int32_t index, bool in_duplicating_loop) const;
  ScanShape OfScan(int32_t index, bool in_duplicating_loop) const;

 private:
  void FindHotOps();
  Odds ObservedOdds(int32_t index) const;
  bool FollowsRetrace(int32_t index) const;
  bool IsWorthDuplicatingTails(int32_t index) const;
  std::optional<lir::Sweep> SweepAt(int32_t index) const;

  const Program& program_;
  const PassContext& context_;
  Vectors vectors_;
  double warm_up_;
  bool is_baseline_;
  std::vector<Odds> odds_;    // By op, unless the code is baseline.
  std::vector<bool> is_hot_;  // Likewise.
};

}  // namespace bfbench::jit
