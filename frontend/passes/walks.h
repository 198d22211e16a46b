// A walk is a scan for zero, or a loop that moves by a fixed stride. Its trail is the cells that it
// has found nonzero.
#pragma once

#include <cstdint>

#include "frontend/ir.h"

namespace bfbench {

// Whether `offset` is one of first, first + stride and so on.
inline bool IsOnTheWay(int32_t offset, int32_t first, int32_t stride) {
  return (offset - first) % stride == 0 && (offset - first) / stride >= 0;
}

// The stride of the walk that starts at ops[index] and leaves its trail intact, or 0.
int32_t StrideOfWalk(const Program& program, int32_t index);

// The mark that sets the bookmark for the walk `head`, and first jumps to the record past the old
// bookmark.
inline Op JumpToBookmark(const Op& head, int32_t stride) {
  return Op{OpKind::kMark, head.source, head.offset, stride - head.offset, stride > 0 ? 1 : -1};
}

}  // namespace bfbench
