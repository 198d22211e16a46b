#include "backends/jit/lir/arithmetic.h"

#include <algorithm>

namespace bfbench::lir {
namespace {

// Each of the next three gives the operand that the instruction comes to, or none.

Operand Folded(const Instruction& instruction, CellWidth width, std::span<const ByteTable> tables) {
  const auto is_known = [](Operand operand) { return operand.is_none() || operand.is_constant(); };
  if (!std::ranges::all_of(instruction.operands, is_known)) return {};
  const auto [a, b, c] = instruction.operands;
  if (instruction.opcode == Opcode::kLookup) {
    return ConstantFor(width, tables[b.number][width.Wrap(a.number)]);
  }
  return ConstantFor(width, Evaluate(instruction.opcode, width.Wrap(a.number), width.Wrap(b.number),
                                     width.Wrap(c.number)));
}

Operand SimplifiedSum(Instruction& sum, CellWidth width) {
  auto& [a, b, factor] = sum.operands;
  if (b.is_constant()) {
    const Operand term = ConstantFor(width, int64_t{b.number} * factor.number);
    if (term.is_constant()) std::tie(b, factor) = std::pair(term, Constant(1));
  } else if (a.is_constant() && factor.Is(1)) {
    std::swap(a, b);
  }
  if (b.Is(0) || factor.Is(0)) return a;
  return a == b && factor.Is(-1) ? Constant(0) : Operand();
}

Operand Identity(Instruction& instruction, CellWidth width) {
  auto& [a, b, c] = instruction.operands;
  const bool commutes =
      instruction.opcode == Opcode::kProduct || instruction.opcode == Opcode::kMin;
  if (commutes && a.is_constant()) std::swap(a, b);
  switch (instruction.opcode) {
    case Opcode::kAdd: return SimplifiedSum(instruction, width);
    case Opcode::kProduct:
      if (!b.is_constant()) return {};
      instruction.opcode = Opcode::kAdd;
      instruction.operands = {Constant(0), a, b};
      return SimplifiedSum(instruction, width);
    case Opcode::kQuotient: return a.Is(0) || b.Is(0) ? Constant(0) : b.Is(1) ? a : Operand();
    case Opcode::kMin: return b.Is(0) ? b : a == b || b.Is(-1) ? a : Operand();
    case Opcode::kLess: return a == b || b.Is(0) || a.Is(-1) ? Constant(0) : Operand();
    case Opcode::kSelect: return a.Is(0) ? c : a.is_constant() || b == c ? b : Operand();
    default: return {};
  }
}

}  // namespace

void Simplify(Instruction& instruction, CellWidth width, std::span<const ByteTable> tables) {
  if (instruction.opcode == Opcode::kCopy || instruction.opcode == Opcode::kWide) return;
  Operand same = Folded(instruction, width, tables);
  if (same.is_none()) same = Identity(instruction, width);
  if (same.is_none()) return;
  instruction.opcode = Opcode::kCopy;
  instruction.operands = {same};
}

void RemoveUnusedValues(Block& block) {
  absl::InlinedVector<bool, 64> is_used(block.value_count);
  const auto use = [&](std::span<const Operand> operands) {
    for (const Operand operand : operands) {
      if (operand.is_value()) is_used[operand.number] = true;
    }
  };
  for (const Edge& edge : block.edges) use(edge.arguments);

  auto kept = block.code.end();
  for (auto next = block.code.rbegin(); next != block.code.rend(); ++next) {
    if (IsArithmetic(next->opcode) && next->result.is_value() && !is_used[next->result.number]) {
      continue;
    }
    use(next->operands);
    *--kept = *next;
  }
  block.code.erase(block.code.begin(), kept);
}

}  // namespace bfbench::lir
