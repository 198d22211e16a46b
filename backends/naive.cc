// The interpreter that everybody writes first: a switch on each op, and a search for the matching
// bracket on every jump.
#include "backends/interpreter.h"
#include "backends/registry.h"

namespace bfbench {
namespace {

template <typename Cell>
class Naive final : public IrInterpreter {
 public:
  using IrInterpreter::IrInterpreter;

  void* Run(Machine& machine) override {
    Cursor<Cell> cursor{program(), machine};
    for (const Op *op = begin(), *last = end(); op != last; ++op) {
      switch (op->kind) {
        case OpKind::kLoop:
        case OpKind::kIf:
          if (cursor.cell(*op) == 0) op = SearchForPartner<1>(op);
          break;
        case OpKind::kEndLoop:
          if (cursor.cell(*op) != 0) op = SearchForPartner<-1>(op);
          break;
        default: cursor.Perform(op->kind, *op);
      }
    }
    return cursor.pointer;
  }
};

}  // namespace

constinit const Backend kNaiveBackend = {
    .name = "naive",
    .technique = "switch; scans for the matching bracket on every jump",
    .default_level = 0,
    .prepare = PrepareInterpreter<Naive>,
};

}  // namespace bfbench
