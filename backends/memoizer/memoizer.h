// Memoisation of a loop that walks an array of small values, such as the digits of a number. Native
// code for it spends its time on branches that the data decides and the CPU cannot predict.
//
// The loop is seen through a window of a few records. A step runs it until it touches a cell
// outside the window, which then slides that way. What a step does depends only on the place in the
// loop and the cells in the window, so each distinct step is interpreted once and looked up ever
// after. The simulators of Turing machines call this a macro machine.
#pragma once

#include <optional>

#include "backends/backend.h"
#include "backends/memoizer/policy.h"
#include "backends/memoizer/transducer.h"
#include "backends/position.h"

namespace bfbench::memoizer {

class Memoizer {
 public:
  // For the loop at `head`, which does no I/O. `stride` is its StrideOfCandidate.
  Memoizer(const Program& program, const Options& options, int32_t head, int32_t stride,
           const Policy& policy)
      : program_(program), options_(options), head_(head), stride_(stride), policy_(policy) {}

  // Runs from the start of a trip until the loop ends, or until the table is found not to pay.
  template <typename Cell>
  Position Run(Cell* pointer, Machine& machine);

  bool has_given_up() const { return policy_.has_given_up(); }
  int64_t steps() const { return steps_; }

 private:
  // Between steps, the tape is out of date where the state has the kept part of the window.
  struct Place {
    std::byte* window;
    StateId state;
  };

  // In bytes from the window's start, where the chunk that comes or goes is on that side.
  int32_t StartOfKept(Side chunk) const {
    return chunk == Side::kLeft ? policy_.window().slide : 0;
  }
  int32_t StartOfChunk(Side chunk) const {
    return chunk == Side::kLeft ? 0 : policy_.window().kept;
  }

  template <typename Cell>
  Position RunSteps(Cell* pointer, Machine& machine);
  template <typename Cell>
  Place Enter(Position position, std::byte* window, Side fresh_side, Machine& machine);
  template <typename Cell>
  Position Leave(Place place) const;
  Place FollowTable(Place place);
  template <typename Cell>
  std::optional<Place> Learn(Place place, Position& position, Machine& machine);
  void StartNewTable();

  const Program& program_;
  const Options& options_;
  int32_t head_;
  int32_t stride_;
  Policy policy_;
  Transducer table_;
  int64_t steps_ = 0;
};

}  // namespace bfbench::memoizer
