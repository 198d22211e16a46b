// An interpreter that shows each op to a watcher before it runs it. It answers questions about a
// run, so that no backend has to slow down for them.
#pragma once

#include "backends/interpreter.h"

namespace bfbench {

// `Watcher` is called with the op, the Cursor and so the Machine. It may end the run through
// Machine::Uninterrupted.
template <typename Watcher>
class Stepper final : public Executable {
 public:
  // Both outlive the stepper.
  Stepper(const Program& program, Watcher& watcher)
      : Executable(program), program_(program), watcher_(watcher) {}

  void* Run(Machine& machine) override {
    switch (program_.dialect.cell_bits) {
      case 8: return Walk<uint8_t>(machine);
      case 16: return Walk<uint16_t>(machine);
      case 32: return Walk<uint32_t>(machine);
      default: return Walk<uint64_t>(machine);
    }
  }

 private:
  template <typename Cell>
  void* Walk(Machine& machine) {
    Cursor<Cell> cursor{program_, machine};
    const Op* const first = program_.ops.data();
    for (const Op *op = first, *last = first + program_.ops.size(); op != last; ++op) {
      watcher_(*op, std::as_const(cursor));
      if (!op->opens() && op->kind != OpKind::kEndLoop) {
        cursor.Perform(op->kind, *op);
      } else if ((cursor.cell(*op) == 0) == op->opens()) {
        op = first + op->arg;
      }
    }
    return cursor.pointer;
  }

  const Program& program_;
  Watcher& watcher_;
};

}  // namespace bfbench
