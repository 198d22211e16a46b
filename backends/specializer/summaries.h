// The specialiser works on the same IR as the counting interpreter, without the level-3 passes. A
// small loop that goes round in place is put through those on its own, once for all its copies.
#pragma once

#include <deque>
#include <vector>

#include "backends/backend.h"
#include "frontend/hash_map.h"

namespace bfbench::specializer {

// A place in the program. A summary's pointer is at the cell that its loop tests.
struct Place {
  int32_t index;
  int32_t inner = -1;  // If not negative, the place is at this op of the summary of loop `index`.
  int64_t pointer;     // In cells from the origin.

  bool operator==(const Place&) const = default;
};

struct Summary {
  bool is_tried = false;
  std::optional<Program> program;  // If the passes found a closed form or a leap.
  int32_t first_source = 0;        // Of the copy that it was made from, as an index of the IR.
};

class Summaries {
 public:
  Summaries(const Program& program, const Options& options)
      : program_(program), options_(options) {}

  // The number of the entry that the loop shares with its copies, or -1 if it can have none.
  int32_t Of(int32_t head);
  const Summary& at(int32_t number) const { return summaries_[number]; }

  // Fills the entry in from the loop at `head`, unless that has been tried.
  void Make(int32_t number, int32_t head);

  // The same place in the program itself, after running the real tape out of that entry.
  template <typename Cell>
  Place Leave(int32_t number, Place place, Machine& machine) const;

  // In interpreted ops.
  int64_t work_spent() const { return work_spent_; }

 private:
  const Program& program_;
  const Options& options_;
  std::deque<Summary> summaries_;
  HashMap<std::vector<int32_t>, int32_t> by_key_;
  int64_t work_spent_ = 0;
};

}  // namespace bfbench::specializer
