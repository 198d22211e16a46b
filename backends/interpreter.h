// What the interpreters share, so that each one's file holds only its technique.
#pragma once

#include <memory>
#include <utility>

#include "backends/backend.h"

namespace bfbench {

// `there` if it lies in that direction from `here`.
template <typename Cell>
Cell* FurtherOf(Cell* here, Cell* there, int32_t direction) {
  return (there - here) * direction > 0 ? there : here;
}

// The state of an interpreter, and the meaning of every op but the brackets.
template <typename Cell>
struct Cursor {
  const Program& program;
  Machine& machine;
  Cell* pointer = machine.origin<Cell>();
  Cell* bookmark = pointer;

  Cell& cell(const Op& op) const { return pointer[op.offset]; }

  // Always inlined: in a caller's `default` case the two switches become one, and for a constant
  // `kind` none is left.
  [[gnu::always_inline]] void Perform(OpKind kind, const Op& op) {
    const uint64_t value = op.value;
    switch (kind) {
      case OpKind::kAdd: cell(op) += value; break;
      case OpKind::kMove: pointer += op.arg; break;
      case OpKind::kRead: cell(op) = machine.Read(cell(op)); break;
      case OpKind::kWrite: machine.Write(cell(op)); break;
      case OpKind::kDebug: machine.Debug(&cell(op)); break;
      case OpKind::kSet: cell(op) = value; break;
      case OpKind::kMulAdd: cell(op) += pointer[op.arg] * value; break;
      case OpKind::kCopy: cell(op) = pointer[op.arg] * value; break;
      case OpKind::kUpdate: Apply(program.updates[op.arg], &cell(op)); break;
      case OpKind::kScan:
        while (cell(op) != static_cast<Cell>(value)) pointer += op.arg;
        break;
      case OpKind::kMark:
        pointer = FurtherOf(pointer, std::exchange(bookmark, &cell(op)) + op.arg, op.value);
        break;
      default: break;
    }
  }
};

// Makes the instance of `Interpreter` for the program's cell width.
template <template <typename Cell> class Interpreter>
Prepared PrepareInterpreter(Program program, const Options& options) {
  switch (program.dialect.cell_bits) {
    case 8: return std::make_unique<Interpreter<uint8_t>>(std::move(program), options);
    case 16: return std::make_unique<Interpreter<uint16_t>>(std::move(program), options);
    case 32: return std::make_unique<Interpreter<uint32_t>>(std::move(program), options);
    default: return std::make_unique<Interpreter<uint64_t>>(std::move(program), options);
  }
}

// An interpreter that runs the IR as it stands.
class IrInterpreter : public Executable {
 public:
  IrInterpreter(Program program, const Options& /*options*/)
      : Executable(program), program_(std::move(program)) {}

 protected:
  const Program& program() const { return program_; }
  const Op* begin() const { return program_.ops.data(); }
  const Op* end() const { return begin() + program_.ops.size(); }

 private:
  Program program_;
};

// Finds a bracket's partner by counting brackets, forwards for a `direction` of 1 and backwards for
// -1, as an interpreter must when it has not looked at the program beforehand.
template <int kDirection>
const Op* SearchForPartner(const Op* bracket) {
  for (int depth = kDirection; depth != 0;) {
    bracket += kDirection;
    depth += bracket->depth_change();
  }
  return bracket;
}

}  // namespace bfbench
