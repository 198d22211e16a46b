#include "backends/specializer/residual.h"

#include "backends/jit/lir/arithmetic.h"
#include "backends/jit/lower/arithmetic.h"

namespace bfbench::specializer {

using lir::Opcode;
using lir::Operand;

Term Residual::Sum(const Term& a, const Term& b, uint64_t factor) {
  const CellWidth width = tape_.width();
  const uint64_t constant = width.Wrap(a.constant + b.constant * factor);
  factor = width.Wrap(factor);
  if (b.is_known() || factor == 0) return {a.base, constant};
  if (a.is_known() && factor == 1) return {b.base, constant};
  if (a.base == b.base && factor == width.max()) return {{}, constant};

  const Operand base = a.is_known() ? lir::Constant(0) : a.base;
  const Operand number = Number(factor);
  if (number.is_constant()) return {Emit(Opcode::kAdd, base, b.base, number), constant};
  return {Emit(Opcode::kAdd, base, Emit(Opcode::kProduct, b.base, number), lir::Constant(1)),
          constant};
}

// The update is lowered as for any other code, and that is then run on terms.
void Residual::Update(const Program& program, const Op& op, int64_t pointer) {
  update_.code.clear();
  update_.value_count = 0;
  jit::LowerArithmetic(program, op, update_, tables_);
  absl::InlinedVector<Term, 32> values(update_.value_count);
  for (const lir::Instruction& instruction : update_.code) {
    std::array<Term, 3> terms;
    for (size_t which = 0; which < terms.size(); ++which) {
      const Operand operand = instruction.operands[which];
      terms[which] = operand.is_value()  ? values[operand.number]
                     : operand.is_cell() ? tape_.Read(pointer + operand.number).term
                                         : Term{{}, tape_.width().Wrap(operand.number)};
    }
    const Term result = Run(instruction, terms);
    if (instruction.result.is_cell()) {
      tape_.Write(pointer + instruction.result.number, result);
    } else {
      values[instruction.result.number] = result;
    }
  }
}

Term Residual::Run(const lir::Instruction& instruction, const std::array<Term, 3>& terms) {
  switch (instruction.opcode) {
    case Opcode::kCopy: return terms[0];
    case Opcode::kAdd: return Sum(terms[0], terms[1], terms[2].constant);
    case Opcode::kWide:
      return {{}, lir::Evaluate(Opcode::kWide, terms[0].constant, terms[1].constant, 0)};
    case Opcode::kLookup:
      if (terms[0].is_known()) return {{}, tables_[instruction.b().number][terms[0].constant]};
      return {Emit(Opcode::kLookup, OperandFor(terms[0]), instruction.b())};
    default: return Compute(instruction.opcode, terms);
  }
}

Term Residual::Compute(Opcode opcode, const std::array<Term, 3>& terms) {
  const std::array operands = {OperandFor(terms[0]), OperandFor(terms[1]),
                               opcode == Opcode::kSelect ? OperandFor(terms[2]) : Operand()};
  lir::Instruction instruction = {opcode, {}, operands};
  lir::Simplify(instruction, tape_.width(), tables_);
  const auto [a, b, c] = instruction.operands;
  if (instruction.opcode != Opcode::kCopy) return {Emit(instruction.opcode, a, b, c)};
  if (a.is_constant()) return {{}, tape_.width().Wrap(a.number)};
  return terms[std::ranges::find(operands, a) - operands.begin()];
}

const lir::Instruction* Residual::DefinitionOf(Operand value) const {
  const auto found =
      std::ranges::find(block_.code.rbegin(), block_.code.rend(), value, &lir::Instruction::result);
  return found == block_.code.rend() ? nullptr : &*found;
}

void Residual::Read(int64_t address) {
  tape_.Write(address, {Emit(Opcode::kRead, OperandFor(tape_.Read(address).term))});
}

void Residual::Write(int64_t address) {
  const Operand written = OperandFor(tape_.Read(address).term);
  block_.code.push_back({Opcode::kWrite, {}, {written}, origin_});
}

const lir::Block& Residual::Finish(std::span<AbstractCell* const> stored) {
  // A cell that another is computed from has to be read before any is stored to.
  absl::InlinedVector<Term, 16> terms;
  for (const AbstractCell* cell : stored) {
    Term& term = terms.emplace_back(cell->term);
    if (!term.base.is_cell() || term.base.number == cell->address) continue;
    const auto is_source = [&](const AbstractCell* other) {
      return other->address == term.base.number;
    };
    if (std::ranges::any_of(stored.first(terms.size()), is_source)) {
      term.base = Emit(Opcode::kCopy, term.base);
    }
  }
  for (size_t index = 0; index < stored.size(); ++index) {
    const auto [base, constant] = terms[index];
    const Operand cell = lir::Cell(stored[index]->address);
    if (base.is_none() || constant == 0) {
      block_.code.push_back({Opcode::kCopy, cell, {OperandFor(terms[index])}, origin_});
    } else {
      block_.code.push_back(
          {Opcode::kAdd, cell, {base, Number(constant), lir::Constant(1)}, origin_});
    }
  }
  lir::RemoveUnusedValues(block_);
  return block_;
}

Operand Residual::Emit(Opcode opcode, Operand a, Operand b, Operand c) {
  block_.code.push_back({opcode, block_.NewValue(), {a, b, c}, origin_});
  return block_.code.back().result;
}

Operand Residual::Number(uint64_t value) {
  if (const Operand narrow = lir::ConstantFor(tape_.width(), value); !narrow.is_none())
    return narrow;
  block_.code.push_back(lir::Wide(block_.NewValue(), value));
  return block_.code.back().result;
}

Operand Residual::OperandFor(const Term& term) {
  if (term.is_known()) return Number(term.constant);
  if (term.constant == 0) return term.base;
  return Emit(Opcode::kAdd, term.base, Number(term.constant), lir::Constant(1));
}

}  // namespace bfbench::specializer
