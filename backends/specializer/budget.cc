#include "backends/specializer/budget.h"

#include <algorithm>

#include "backends/jit/lower/lower.h"

namespace bfbench::specializer {
namespace {

// The graph may take this, and as much again as the program's ops and moves took to read. With its
// native code, that keeps a run within twice the memory of general code plus 64 MiB.
constexpr size_t kSpareBytes = size_t{40} << 20;

// Traces pay for more traces out of what they save. They are credited with twice that, since a
// graph that has come this far is likely to be used for as long again.
constexpr int64_t kOptimism = 2;

// A graph costs before it saves. While it is not diverging it will be complete before long, so a
// run may stake this much on it if its traces shrink well, and again once the loss is a small share
// of the run. BF-it's arrays need the fixed part.
constexpr int64_t kStake = 16'000'000;
constexpr int64_t kStakePerOp = 300;
// A trace that costs more is a sweep over an array, and shrinks only until the array is unknown.
constexpr int64_t kMostStakePerTrace = 250'000;

// A compiler's output diverges too, with each depth of recursion and each page of memory, but comes
// back to them. ELVM's and go2bf's shrink by 80 or more, and hand-written programs that do are
// small.
constexpr double kShrinkageOfScaffolding = 60;
constexpr int64_t kLargeProgram = 2000;
// So much is to be won there that the stake may rise until a fifth of the run has been lost.
constexpr int64_t kPatienceWithScaffolding = 15;

// General code has tables and branch-free ifs, which traces lack, so they need a margin to win.
constexpr double kLeastShrinkage = 7;
constexpr int64_t kNativeShareThatSettles = 10;
// A graph that is this far off after so many traces is not going to get there.
constexpr double kHopelessShrinkage = 2;
constexpr int64_t kTracesThatShowShrinkage = 50;

// Estimates, in interpreted ops.
constexpr double kCostPerCompilation = 20'000;
constexpr double kCostPerCompiledInstruction = 250;
constexpr int64_t kInstructionsPerTrace = 3;  // Besides its own code.

// A trace that has run less often is left to the interpreter.
constexpr double kFewestRuns = 3;

}  // namespace

bool Funds::AllowMoreLoss(bool is_scaffolding) const {
  return lost_before <= allowance * (is_scaffolding ? kPatienceWithScaffolding : 1);
}

Budget::Budget(const Funds& funds, const Program& program, double warm_up)
    : funds_(funds),
      program_ops_(std::ssize(program.ops)),
      max_bytes_(kSpareBytes + program.ops.size() * sizeof(Op) + program.reach),
      warm_up_(warm_up),
      fewest_runs_(std::max(kFewestRuns * std::min(warm_up, 1.0), 1.0)) {}

double Budget::shrinkage() const {
  return static_cast<double>(general_cost_) /
         static_cast<double>(std::max<int64_t>(residual_cost_, 1));
}

bool Budget::IsScaffolding() const {
  return shrinkage() >= kShrinkageOfScaffolding && program_ops_ >= kLargeProgram;
}

int64_t Budget::work(int64_t tracing) const {
  return tracing + interpreted_ + compiling_ + native_general_cost_ / jit::kFuelPerInterpretedOp;
}

std::optional<Specialization::Ending> Budget::ReasonToStop(const Tracer& tracer) const {
  if (tracer.bytes_used() > max_bytes_) return Specialization::Ending::kOutOfMemory;
  const bool has_evidence = std::ssize(tracer.graph().traces) >= kTracesThatShowShrinkage;
  if (has_evidence && shrinkage() < kHopelessShrinkage * std::min(warm_up_, 1.0)) {
    return Specialization::Ending::kSavedTooLittle;
  }
  const bool stakes = shrinkage() >= kLeastShrinkage && funds_.AllowMoreLoss(IsScaffolding());
  const int64_t stake = stakes
                            ? std::min(kStake + kStakePerOp * program_ops_ + 2 * funds_.lost_before,
                                       kMostStakePerTrace * std::ssize(tracer.graph().traces))
                            : 0;
  const int64_t for_divergence =
      funds_.allowance + native_general_cost_ / jit::kFuelPerInterpretedOp;
  if ((IsScaffolding() || tracer.work_on_divergence() <= for_divergence) &&
      Loss(tracer.work_spent()) <= funds_.allowance + stake) {
    return std::nullopt;
  }
  return Specialization::Ending::kKeptGrowing;
}

int64_t Budget::Loss(int64_t tracing) const {
  const int64_t saved =
      (general_cost_ + native_general_cost_) / jit::kFuelPerInterpretedOp - interpreted_;
  return tracing - kOptimism * std::max<int64_t>(saved, 0);
}

// The whole graph is compiled afresh once interpreting has cost as much as that will.
bool Budget::IsTimeToCompile(const Graph& graph) {
  int64_t size = 0;
  for (const Trace& trace : graph.traces) {
    if (IsHot(trace)) size += kInstructionsPerTrace + std::ssize(trace.code);
  }
  constexpr double kForEver = 1e15;
  const auto cost = static_cast<int64_t>(std::min(
      warm_up_ * (kCostPerCompilation + kCostPerCompiledInstruction * static_cast<double>(size)),
      kForEver));
  const int64_t owed = interpreted_before_compiling_ + cost - interpreted_;
  // A review takes time in proportion to the graph, and so does the wait for the next.
  const int64_t least_wait = 8 * std::ssize(graph.traces);
  next_review_ = interpreted_ + std::max(owed > 0 ? owed : cost, least_wait);
  if (owed > 0) return false;
  interpreted_before_compiling_ = interpreted_;
  compiling_ += cost;
  return true;
}

bool Budget::IsWorthCompiling() const {
  // Once native code has done most of the work, the interpreter's runs say little about it.
  return native_general_cost_ > kNativeShareThatSettles * general_cost_ ||
         shrinkage() >= kLeastShrinkage * std::min(warm_up_, 1.0);
}

}  // namespace bfbench::specializer
