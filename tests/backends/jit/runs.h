// Two ways to run a function of the LIR, for tests to compare.
#pragma once

#include <map>
#include <ostream>
#include <string>

#include "backends/jit/lir/lir.h"
#include "backends/runtime/vectors.h"

namespace bfbench::lir {

// By offset from the origin. A cell that is left out holds 0.
using Cells = std::map<int64_t, uint64_t>;

struct Start {
  Cells cells = {};
  std::string input = {};
  int64_t fuel = 0;
  int32_t entry = 0;
};

struct Finish {
  Cells cells = {};  // Those that are not 0.
  std::string output = {};
  int64_t fuel = 0;
  int64_t address = 0;
  int32_t exit = 0;

  bool operator==(const Finish&) const = default;
};

void PrintTo(const Finish& finish, std::ostream* stream);

// Follows the comments in lir.h, at any stage. A sweep passes no cells, which it is free to do.
Finish Simulate(const Function& function, const Start& start);

// For a function without values. Of the cells far from the origin, it sees only those of `start`.
Finish RunOnHost(const Function& function, const Start& start, Vectors vectors = WidestVectors());

}  // namespace bfbench::lir
