#include "backends/jit/a64/operands.h"

#include <cstdlib>

namespace bfbench::jit::a64 {
namespace {

// An add or compare holds 12 bits, which it may shift up by as many. A load or store holds 12 bits
// that it scales by its size, or else 9 with a sign.
constexpr int64_t kImmediateLimit = 1 << 12;
constexpr int64_t kLowestUnscaled = -256;

Gp SizedLike(const Gp& model, const Gp& reg) { return model.size() == 8 ? Gp(reg.x()) : reg.w(); }

}  // namespace

Gp Operands::RegisterOr(lir::Operand operand, const Gp& scratch) const {
  if (!operand.is_register()) return Sized(scratch);
  return Sized(operand == lir::kSpareRegister ? kSpare : kValueRegisters[operand.number]);
}

Mem Operands::At(lir::Operand operand) {
  const Gp base = operand.is_slot() ? sp : kPointer;
  const int32_t offset = operand.is_slot() ? 8 * operand.number : assembly_.Bytes(operand.number);
  if (offset >= kLowestUnscaled && offset < kImmediateLimit * width().bytes()) {
    return ptr(base, offset);
  }
  const auto low = static_cast<int32_t>(offset & (kImmediateLimit - 1));
  AddConstant(kOversize, base, offset - low);
  return ptr(kOversize, low);
}

void Operands::Load(const Gp& target, lir::Operand operand) {
  if (operand.is_constant()) {
    as_.mov(Sized(target), width().Wrap(operand.number));
  } else if (operand.is_register()) {
    const Gp source = RegisterOr(operand, target);
    if (source != Sized(target)) as_.mov(Sized(target), source);
  } else {
    const int bits = width().bits();
    const Inst::Id load = bits == 8 ? Inst::kIdLdrb : bits == 16 ? Inst::kIdLdrh : Inst::kIdLdr;
    as_.emit(load, Sized(target), At(operand));
  }
}

Gp Operands::InRegister(lir::Operand operand, const Gp& scratch) {
  const Gp reg = RegisterOr(operand, scratch);
  Load(reg, operand);
  return reg;
}

Gp Operands::InRegisterOrZero(lir::Operand operand, const Gp& scratch) {
  return operand.Is(0) ? Sized(xzr) : InRegister(operand, scratch);
}

Gp Operands::ZeroExtended(lir::Operand operand, const Gp& scratch) {
  const Gp reg = InRegister(operand, scratch);
  if (!operand.is_register() || width().bits() >= 32) return reg;
  as_.and_(scratch.w(), reg, width().max());
  return scratch.w();
}

void Operands::Store(lir::Operand result, const Gp& source) {
  if (result.is_register()) {
    const Gp target = RegisterOr(result, source);
    if (target != Sized(source)) as_.mov(target, Sized(source));
    return;
  }
  const int bits = width().bits();
  const Inst::Id store = bits == 8 ? Inst::kIdStrb : bits == 16 ? Inst::kIdStrh : Inst::kIdStr;
  as_.emit(store, Sized(source), At(result));
}

void Operands::Copy(lir::Operand result, lir::Operand source) {
  if (result.is_register()) return Load(RegisterOr(result, kScratch), source);
  Store(result, InRegisterOrZero(source, kScratch));
}

void Operands::AddConstant(const Gp& target, const Gp& source, int64_t amount) {
  const Inst::Id step = amount < 0 ? Inst::kIdSub : Inst::kIdAdd;
  const int64_t size = std::abs(amount);
  if (size >= kImmediateLimit * kImmediateLimit) {
    const Gp oversize = SizedLike(target, kOversize);
    as_.mov(oversize, size);
    as_.emit(step, target, source, oversize);
    return;
  }
  const int64_t low = size % kImmediateLimit;
  const Gp& partial = size == low ? source : target;
  if (size != low) as_.emit(step, target, source, size - low);
  if (low != 0 || partial != target) as_.emit(step, target, partial, low);
}

void Operands::LoadAddress(const Gp& target, int64_t cell) {
  AddConstant(target.x(), kPointer, assembly_.Bytes(cell));
}

void Operands::CompareWithConstant(const Gp& left, int64_t right) {
  if (std::abs(right) < kImmediateLimit) {
    right < 0 ? as_.cmn(left, -right) : as_.cmp(left, right);
    return;
  }
  const Gp oversize = SizedLike(left, kOversize);
  as_.mov(oversize, left.size() == 8 ? right : static_cast<uint32_t>(right));
  as_.cmp(left, oversize);
}

void Operands::Compare(lir::Operand operand, int32_t value) {
  if (value == 0 && operand.is_register() && width().bits() < 32) {
    as_.tst(RegisterOr(operand, kScratch), width().max());
  } else {
    CompareWithConstant(ZeroExtended(operand, kScratch), Extended(value));
  }
}

}  // namespace bfbench::jit::a64
