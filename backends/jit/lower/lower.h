// From the IR to the LIR, one op at a time. Cells stay on the tape.
#pragma once

#include <vector>

#include "backends/jit/lir/lir.h"
#include "backends/jit/lower/shapes.h"
#include "backends/jit/opt/loop.h"
#include "frontend/hash_map.h"

namespace bfbench::jit {

// The exit number at the end of the program.
inline constexpr int32_t kRanToEnd = -1;

// The loops that may spend fuel as each trip starts, by source position, each with the number of
// the exit that it takes when there is none left. A unit of fuel is about one instruction.
using FuelExits = HashMap<uint32_t, int32_t>;

// An estimate: native code runs this many instructions while an interpreter runs one op.
inline constexpr int64_t kFuelPerInterpretedOp = 6;

struct Lowered {
  lir::Function function;
  std::vector<Loop> loops;  // Those that are to be peeled or unrolled.
};

Lowered Lower(const Program& program, const Shapes& shapes, const FuelExits& fuel_exits = {});

}  // namespace bfbench::jit
