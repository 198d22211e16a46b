// Which shape of code suits each loop, if and scan. None of this depends on the CPU's instructions,
// and none of it on being right: every shape is correct.
#pragma once

#include <optional>

#include "backends/backend.h"
#include "backends/jit/cell_cache.h"
#include "backends/runtime/scan.h"
#include "frontend/ir.h"
#include "frontend/passes/context.h"

namespace bfbench {

// A loop such as [->>], which only adds constants to each record that it passes. Its records
// tile a word, so each field is that word, to be repeated across a vector.
struct Sweep {
  int32_t stride;
  uint64_t tested;   // All ones in the cells that the loop tests.
  uint64_t amounts;  // What each cell gains.
};

struct LoopShape {
  bool out_of_line = false;  // Rarely entered, so that skipping it should be the straight path.
  // The first trips have code of their own, and hand cells to the rest in registers.
  int peeled_trips = 0;
  bool repeats_out_of_line = false;  // Rarely goes beyond its first trip.
  std::optional<Sweep> sweep;        // To follow the peeled trips.
  // Cells that the next trip stores to again, so that only the last trip's store is needed.
  PostponedStores postponed_stores;
  int unroll = 1;
  bool aligned = false;
  // The likely ways out of each branch in the body get a copy of the rest of the trip, and do not
  // meet.
  bool forks = false;
};

struct ScanShape {
  int inline_steps = 0;  // Scalar steps before the loop.
  bool loop_out_of_line = false;
  int loop_steps = 0;                // Scalar steps in the loop, or before it if it has a window.
  std::optional<ScanWindow> window;  // For a vector loop.
};

class Layout {
 public:
  Layout(const Program& program, const PassContext& context, const Options& options)
      : program_(program),
        context_(context),
        vectors_(options.vectors),
        warm_up_(options.warm_up) {}

  const Program& program() const { return program_; }
  Vectors vectors() const { return vectors_; }

  LoopShape ShapeOfLoop(int32_t index) const;
  ScanShape ShapeOfScan(int32_t index) const;

  // How often a loop, if or scan ends at its test after `trips` trips, if that is often enough
  // for a fork.
  std::optional<double> OddsOfFork(int32_t index, int trips) const;

  // Whether the ops from `index` on are about to use cell[offset], so that it is worth a register.
  bool IsUsedSoon(int32_t index, int32_t offset) const;

 private:
  bool IsWorthForking(int32_t index) const;
  std::optional<Sweep> SweepAt(int32_t index) const;

  const Program& program_;
  const PassContext& context_;
  Vectors vectors_;
  double warm_up_;
};

}  // namespace bfbench
