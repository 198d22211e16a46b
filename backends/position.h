#pragma once

#include <cstdint>

namespace bfbench {

// A place in a run at which the tape is up to date.
struct Position {
  int32_t index;  // Of the op to run next.
  void* pointer;
};

}  // namespace bfbench
