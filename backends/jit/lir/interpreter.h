// Runs straight-line LIR that has not been through promotion.
#pragma once

#include <span>

#include "backends/jit/lir/arithmetic.h"
#include "backends/runtime/machine.h"

namespace bfbench::lir {

// For arithmetic, input and output. `values` has room for all that the code defines.
template <typename Word>
void Interpret(std::span<const Instruction> code, std::span<const ByteTable> tables, Word* pointer,
               Word* values, Machine& machine) {
  const auto place = [&](Operand operand) -> Word& {
    return (operand.is_cell() ? pointer : values)[operand.number];
  };
  const auto read = [&](Operand operand) -> Word {
    return operand.is_constant() ? static_cast<Word>(operand.number) : place(operand);
  };
  for (const Instruction& instruction : code) {
    const auto& [a, b, c] = instruction.operands;
    // For the commonest two a test beats a switch, whose one jump is hard to predict.
    if (instruction.opcode == Opcode::kAdd) {
      place(instruction.result) = Evaluate(Opcode::kAdd, read(a), read(b), c.number);
    } else if (instruction.opcode == Opcode::kCopy) {
      place(instruction.result) = read(a);
    } else if (instruction.opcode == Opcode::kWrite) {
      machine.Write(read(a));
    } else if (instruction.opcode == Opcode::kRead) {
      place(instruction.result) = machine.Read(read(a));
    } else if (instruction.opcode == Opcode::kLookup) {
      place(instruction.result) = tables[b.number][read(a)];
    } else {
      place(instruction.result) =
          Evaluate(instruction.opcode, read(a), read(b), c.is_none() ? 0 : read(c));
    }
  }
}

}  // namespace bfbench::lir
