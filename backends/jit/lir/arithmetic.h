// The meaning of the arithmetic instructions, and the simplifications that follow from it.
#pragma once

#include <span>

#include "backends/jit/lir/lir.h"

namespace bfbench::lir {

// The operands are wrapped to the cell width, but for those that must be constants. The result is
// not.
inline uint64_t Evaluate(Opcode opcode, uint64_t a, uint64_t b, uint64_t c) {
  switch (opcode) {
    case Opcode::kWide: return a << 32 | static_cast<uint32_t>(b);
    case Opcode::kAdd: return Compute(NodeKind::kAddScaled, a, b, c, c);
    case Opcode::kProduct: return Compute(NodeKind::kProduct, a, b, c, 0);
    case Opcode::kQuotient: return Compute(NodeKind::kQuotient, a, b, c, 0);
    case Opcode::kMin: return Compute(NodeKind::kMin, a, b, c, 0);
    case Opcode::kLess: return Compute(NodeKind::kLess, a, b, c, 0);
    case Opcode::kSelect: return Compute(NodeKind::kSelect, a, b, c, 0);
    default: return a;
  }
}

// The constant for `value`, or none if it needs more than 32 bits.
inline Operand ConstantFor(CellWidth width, uint64_t value) {
  const int64_t nearest = width.Signed(value);
  return std::in_range<int32_t>(nearest) ? Constant(static_cast<int32_t>(nearest)) : Operand();
}

inline Instruction Wide(Operand result, uint64_t value) {
  return {Opcode::kWide,
          result,
          {Constant(static_cast<int32_t>(value >> 32)), Constant(static_cast<int32_t>(value))}};
}

// Makes an arithmetic instruction a simpler one with the same result, often a copy.
void Simplify(Instruction& instruction, CellWidth width, std::span<const ByteTable> tables);

// Removes the arithmetic whose result is a value that nothing uses.
void RemoveUnusedValues(Block& block);

}  // namespace bfbench::lir
