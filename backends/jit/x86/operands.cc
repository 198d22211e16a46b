#include "backends/jit/x86/operands.h"

namespace bfbench::jit::x86 {

Gp Operands::Narrow(const Gp& reg) const {
  switch (width().bits()) {
    case 8: return reg.r8();
    case 16: return reg.r16();
    default: return Wide(reg);
  }
}

Mem Operands::At(lir::Operand operand) const {
  if (operand.is_slot()) return ptr(rsp, kSlotsOffset + 8 * operand.number, width().bytes());
  return ptr(kPointer, assembly_.Bytes(operand.number), width().bytes());
}

Gp Operands::RegisterOr(lir::Operand operand, const Gp& scratch) {
  if (!operand.is_register()) return scratch;
  return operand == lir::kSpareRegister ? kSpare : kValueRegisters[operand.number];
}

void Operands::Load(const Gp& target, lir::Operand operand) {
  if (operand.is_constant()) {
    as_.mov(Wide(target), operand.number);
  } else if (!operand.is_register()) {
    LoadZeroExtended(target, operand);
  } else if (const Gp source = RegisterOr(operand, target); source != target) {
    as_.mov(Wide(target), Wide(source));
  }
}

Gp Operands::InRegister(lir::Operand operand, const Gp& scratch) {
  if (operand.Is(0)) return kZero;
  const Gp reg = RegisterOr(operand, scratch);
  Load(reg, operand);
  return reg;
}

void Operands::LoadZeroExtended(const Gp& target, lir::Operand operand) {
  const Inst::Id move = width().bits() < 32 ? Inst::kIdMovzx : Inst::kIdMov;
  if (operand.is_constant()) {
    as_.mov(Wide(target), width().Wrap(operand.number));
  } else if (operand.is_register()) {
    as_.emit(move, Wide(target), Narrow(RegisterOr(operand, target)));
  } else {
    as_.emit(move, Wide(target), At(operand));
  }
}

void Operands::Store(lir::Operand result, const Gp& source) {
  if (!result.is_register()) {
    as_.mov(At(result), Narrow(source));
  } else if (const Gp target = RegisterOr(result, source); target != source) {
    as_.mov(Wide(target), Wide(source));
  }
}

void Operands::Copy(lir::Operand result, lir::Operand source) {
  if (result.is_register()) {
    Load(RegisterOr(result, kScratch), source);
  } else if (source.is_constant() && !source.Is(0)) {
    as_.mov(At(result), source.number);
  } else {
    Store(result, InRegister(source, kScratch));
  }
}

void Operands::Compare(lir::Operand operand, int32_t value) {
  if (operand.is_cell() || operand.is_slot()) {
    value == 0 ? as_.cmp(At(operand), Narrow(kZero)) : as_.cmp(At(operand), value);
  } else {
    const Gp reg = Narrow(InRegister(operand, kScratch));
    value == 0 ? as_.test(reg, reg) : as_.cmp(reg, value);
  }
}

}  // namespace bfbench::jit::x86
