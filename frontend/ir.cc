#include "frontend/ir.h"

namespace bfbench {

static_assert(sizeof(Op) == 16);

void LinkBrackets(std::span<Op> ops, size_t first) {
  // Until it closes, an open bracket points at the one around it, so no stack is needed.
  int32_t innermost = -1;
  for (auto index = static_cast<int32_t>(first); index < std::ssize(ops); ++index) {
    Op& op = ops[index];
    if (op.opens()) {
      op.arg = innermost;
      innermost = index;
    } else if (op.closes()) {
      op.arg = innermost;
      innermost = ops[op.arg].arg;
      ops[op.arg].arg = index;
    }
  }
}

}  // namespace bfbench
