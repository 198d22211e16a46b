// When `tiered` compiles a loop. All costs are counted in interpreted ops and never timed, so the
// same program and input always compile the same code.
//
// A loop is compiled once interpreting it has cost as much as compiling it would. Whatever the
// program does next, that is within a small factor of the best choice.
#pragma once

#include <optional>

#include "backends/tiered/shared_code.h"

namespace bfbench {

class CompilePolicy {
 public:
  explicit CompilePolicy(double warm_up) : warm_up_(warm_up) {}

  // On reviews and compiling.
  int64_t work_spent() const { return work_spent_; }

  // Starts the wait for the first review of a loop.
  void Watch(Site& site) const;

  // A review has two steps, and stops at the first that says no. The site then waits for more work.
  // `clock` is all the work of interpreting so far.
  bool IsWorthCutting(Site& site, uint64_t clock) const;
  bool IsWorthCompiling(Site& site, const Fragment& fragment, SharedCode* shared);

 private:
  int64_t Scaled(double work) const;
  int64_t CostOfCompiling(size_t effort) const;

  double warm_up_;
  int64_t work_spent_ = 0;
};

}  // namespace bfbench
