#pragma once

#include <cstdint>
#include <optional>

#include "backends/backend.h"

namespace bfbench {

// How many ops of the IR a run executes, where a whole scan or update is one. Absent unless the
// program halts.
std::optional<uint64_t> CountOps(const Program& program, Streams& streams,
                                 const Limits& limits = {},
                                 uint64_t tape_cells = kDefaultTapeCells);

}  // namespace bfbench
