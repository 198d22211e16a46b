// Decides which pairs of program and runner get another sample.
#pragma once

#include <optional>
#include <random>
#include <span>
#include <vector>

namespace bfbench {

struct Schedule {
  std::optional<int> repetitions;  // If given, every pair gets exactly this many.
  double budget_seconds = 0;       // Otherwise, the time for all the pairs together.
  // If not, sampling goes on to the end of the budget, for a verdict that is as sharp as can be.
  bool stops_when_precise = true;
};

struct PairHistory {
  size_t program = 0;
  std::vector<double> samples_ns = {};
  double spent_seconds = 0;  // With the harness's own work.
  bool failed = false;
};

double DefaultBudgetSeconds(size_t programs);

// The indices of the pairs of the next round, and none when timing is over. Every pair gets one
// sample. After that the pairs of a program go on together, so that they see the same changes in
// the machine, until all their medians are precise. A pair sits out while a sample costs more than
// an equal share of what is left of the budget: slow pairs get fewer.
std::vector<size_t> NextRound(std::span<const PairHistory> pairs, const Schedule& schedule);

// Puts a round in a random order, so that no pair always follows the same neighbour, but keeps the
// pairs of a program back to back, so that their times can be divided.
void Arrange(std::vector<size_t>& round, std::span<const PairHistory> pairs, std::mt19937& random);

// From 0 to 1.
double EstimateProgress(std::span<const PairHistory> pairs, const Schedule& schedule);

}  // namespace bfbench
