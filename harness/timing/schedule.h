// Decides which pairs of program and runner get another sample.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace bfbench {

struct Schedule {
  std::optional<int> repetitions;  // If given, every pair gets exactly this many.
  double budget_seconds = 0;       // Otherwise, the time for all the pairs together.
};

struct PairHistory {
  std::vector<double> samples_ns;
  double spent_seconds = 0;  // With the harness's own work.
  bool failed = false;
};

double DefaultBudgetSeconds(size_t programs);

// The indices of the pairs of the next round, and none when timing is over. Every pair gets one
// sample. After that a pair goes on until its median is precise, so long as a sample costs no more
// than an equal share of what is left of the budget: slow pairs get fewer.
std::vector<size_t> NextRound(std::span<const PairHistory> pairs, const Schedule& schedule);

// From 0 to 1.
double EstimateProgress(std::span<const PairHistory> pairs, const Schedule& schedule);

}  // namespace bfbench
