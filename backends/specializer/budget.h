// When the specialiser compiles, and when it gives up. Work is counted in interpreted ops and never
// timed, so the same program and input always get the same code.
#pragma once

#include <cstdint>
#include <optional>

#include "backends/journal.h"
#include "backends/specializer/tracer.h"

namespace bfbench::specializer {

// The work that one attempt may lose.
struct Funds {
  int64_t allowance;
  int64_t lost_before;  // By earlier attempts in this run.

  // Whether those losses are a small enough share of the run to risk more.
  bool AllowMoreLoss(bool is_scaffolding) const;
};

class Budget {
 public:
  Budget(const Funds& funds, const Program& program, double warm_up);

  // Returns whether a review is due.
  bool NoteRun(const Trace& trace, Version::Kind from) {
    general_cost_ += trace.general_cost;
    residual_cost_ +=
        std::ssize(trace.code) +
        (from == Version::Kind::kSwitch ? kInstructionsPerSwitch : kInstructionsPerBranch);
    interpreted_ += kCostPerTrace + kCostPerInstruction * std::ssize(trace.code);
    return interpreted_ >= next_review_;
  }

  // `general_cost` is the fuel that native code has spent.
  void NoteNativeRun(int64_t general_cost) {
    native_general_cost_ += general_cost;
    interpreted_ += kCostOfCall;
  }

  // Instructions of general code for each one of the traces, over the runs of the interpreter.
  double shrinkage() const;

  // All the work so far, with what general code would have needed in place of the native code's.
  int64_t work(int64_t tracing) const;

  // Whether the program looks like a compiler's output.
  bool IsScaffolding() const;

  // Why the graph is not to grow any further, if it is not.
  std::optional<Specialization::Ending> ReasonToStop(const Tracer& tracer) const;

  // The work of tracing that savings have not paid for.
  int64_t Loss(int64_t tracing) const;

  bool IsHot(const Trace& trace) const { return static_cast<double>(trace.runs) >= fewest_runs_; }

  // For a review. If the answer is no, another is due later.
  bool IsTimeToCompile(const Graph& graph);
  bool IsWorthCompiling() const;

 private:
  // With an allowance for mispredictions.
  static constexpr int64_t kInstructionsPerBranch = 3;
  static constexpr int64_t kInstructionsPerSwitch = 16;
  // Estimates, in interpreted ops.
  static constexpr int64_t kCostPerTrace = 4;
  static constexpr int64_t kCostPerInstruction = 2;
  static constexpr int64_t kCostOfCall = 30;

  Funds funds_;
  int64_t program_ops_;
  size_t max_bytes_;
  double warm_up_;
  double fewest_runs_;

  // In instructions.
  int64_t general_cost_ = 0;
  int64_t residual_cost_ = 0;
  int64_t native_general_cost_ = 0;

  int64_t interpreted_ = 0;
  int64_t interpreted_before_compiling_ = 0;
  int64_t compiling_ = 0;
  int64_t next_review_ = 0;
};

}  // namespace bfbench::specializer
