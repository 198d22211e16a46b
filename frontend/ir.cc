#include "frontend/ir.h"

namespace bfbench {

static_assert(sizeof(Op) == 16);

void LinkBrackets(std::vector<Op>& ops) {
  // Until it closes, an open bracket points at the one around it, so no stack is needed.
  int32_t innermost = -1;
  for (int32_t index = 0; index < std::ssize(ops); ++index) {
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
