// The profile that `tiered` keeps: what each loop, if and scan has done, and its code if it has
// any.
#pragma once

#include <cstdlib>
#include <deque>
#include <memory>
#include <vector>

#include "backends/jit/native_code.h"
#include "backends/memoizer/memoizer.h"
#include "backends/tiered/speculated_constants.h"

namespace bfbench {

// Where the interpreter takes over after an exit.
struct Resumption {
  int32_t index;                             // Of the op to run next.
  int32_t offset;                            // Of the exit's cell from that op's pointer.
  SpeculatedConstants* disproved = nullptr;  // Where the exit is a check of one of these.
};

// A loop, if or scan that the interpreter has reached. Work is counted in interpreted ops.
struct Site {
  size_t op_count = 0;
  LoopCounts counts;
  SpeculatedConstants constants;
  uint64_t trip_started = 0;  // On the interpreter's clock.
  const void* trip_started_at = nullptr;

  int64_t work_until_review = 0;
  int64_t work_awaited = 0;  // Between the last review and the next.
  int64_t work_done = 0;     // Since it was last compiled, up to the last review.
  int compilations = 0;

  const NativeCode* code = nullptr;
  std::vector<Resumption> exits;                 // From that code.
  uint64_t usual_trips = 0;                      // When that was compiled.
  std::unique_ptr<memoizer::Memoizer> memoizer;  // Runs the loop in place of that code.
};

// Sites are made as they are reached, so that a large program pays only for what it runs.
class Sites {
 public:
  explicit Sites(size_t op_count)
      : by_op_(static_cast<Site**>(std::calloc(op_count + 1, sizeof(void*))), std::free) {
    if (by_op_ == nullptr) throw std::bad_alloc();
  }

  // Null for an op that has not been reached, or that opens nothing.
  Site* At(int32_t index) const { return by_op_[index]; }
  Site& Add(int32_t index) { return *(by_op_[index] = &sites_.emplace_back()); }
  std::deque<Site>& all() { return sites_; }

 private:
  std::deque<Site> sites_;
  // From calloc, whose large blocks cost nothing until touched.
  std::unique_ptr<Site*[], decltype(&std::free)> by_op_;
};

}  // namespace bfbench
