// The bookkeeping of `tiered`: what each loop has done, when it is worth compiling, and its code.
#pragma once

#include <deque>
#include <vector>

#include "backends/tiered/steady_cells.h"
#include "backends/tiered/twins.h"

namespace bfbench {

// Where the interpreter takes over after an exit.
struct Resumption {
  int32_t index;                     // Of the op to run next.
  int32_t offset;                    // Of the exit's cell from that op's pointer.
  SteadyCells* disproved = nullptr;  // Where the exit is a check of one of these.
};

// A loop, if or scan that the interpreter has reached. Work is counted in interpreted ops.
struct Site {
  LoopCounts counts;
  SteadyCells steady;
  uint64_t trip_started = 0;  // On the interpreter's clock.
  const void* trip_started_at = nullptr;
  int64_t work_until_review = 0;
  int64_t work_awaited = 0;  // Between the last review and the next.
  int64_t work_done = 0;     // Since it was last compiled, up to the last review.
  int compilations = 0;
  uint64_t usual_trips = 0;  // When it was last compiled.
  const NativeCode* code = nullptr;
  std::vector<Resumption> exits;  // From that code.
};

// A loop is compiled once interpreting it has cost as much as compiling it would. Whatever the
// program does next, that is within a small factor of the best choice.
class HotLoops {
 public:
  HotLoops(Program program, const Options& options);

  const Program& program() const { return program_; }

  // Sites are made as they are reached, so that a large program pays only for what it runs.
  Site& SiteAt(int32_t index, Machine& machine) {
    if (site_of_op_[index] == nullptr) AddSite(index, machine);
    return *site_of_op_[index];
  }

  // For a site whose work_until_review has run out: compiles it, or says when to ask again.
  absl::Status Review(int32_t index, uint64_t clock);

 private:
  struct Fragment {
    Program program;
    LoopProfile profile;
    std::vector<Resumption> exits;
  };

  void AddSite(int32_t index, Machine& machine);
  Fragment Cut(int32_t index) const;
  absl::StatusOr<NativeCode> Compile(Fragment& fragment) const;
  bool IsWorthLeavingOut(int32_t index) const;
  bool IsWorthAssumingValues(int32_t index) const;
  void AssumeValues(int32_t index, Fragment& fragment) const;
  int64_t Scaled(double work) const;
  int64_t CostOfCompiling(size_t ops) const;

  Program program_;
  Options options_;
  std::deque<Site> sites_;
  TwinRegistry twins_;
  // From calloc, whose large blocks cost nothing until touched.
  std::unique_ptr<Site*[], decltype(&std::free)> site_of_op_;
  int64_t work_spent_ = 0;  // On reviews and compiling.
};

}  // namespace bfbench
