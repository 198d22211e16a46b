#pragma once

#include "backends/jit/layout.h"
#include "backends/jit/x86/cells.h"

namespace bfbench::x86 {

// Emits the simple op at `index` together with those after it that work on the same cell, so that
// the cell is stored once. Returns the index of the next op.
int32_t EmitAssignment(Cells& cells, const Layout& layout, int32_t index);

// Needs Update::kMaxNodes words of room at the top of the stack.
void EmitUpdate(Cells& cells, const Update& update, int32_t base);

}  // namespace bfbench::x86
