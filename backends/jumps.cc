// The switch of `naive` again, but it never searches: the parser has told each bracket where its
// partner is.
//
// `folded` is this same interpreter. All that differs is its IR, in which `+++++` is one op.
#include "backends/interpreter.h"
#include "backends/registry.h"

namespace bfbench {
namespace {

template <typename Cell>
class Jumps final : public IrInterpreter {
 public:
  using IrInterpreter::IrInterpreter;

  void* Run(Machine& machine) override {
    Cursor<Cell> cursor{program(), machine};
    for (const Op *first = begin(), *last = end(), *op = first; op != last; ++op) {
      switch (op->kind) {
        case OpKind::kLoop:
        case OpKind::kIf:
          if (cursor.cell(*op) == 0) op = first + op->arg;
          break;
        case OpKind::kEndLoop:
          if (cursor.cell(*op) != 0) op = first + op->arg;
          break;
        default: cursor.Perform(op->kind, *op);
      }
    }
    return cursor.pointer;
  }
};

}  // namespace

constinit const Backend kJumpsBackend = {
    .name = "jumps",
    .technique = "switch; bracket targets precomputed",
    .default_level = 0,
    .prepare = PrepareInterpreter<Jumps>,
};

constinit const Backend kFoldedBackend = {
    .name = "folded",
    .technique = "switch; runs of commands folded into one op",
    .default_level = 1,
    .prepare = PrepareInterpreter<Jumps>,
};

}  // namespace bfbench
