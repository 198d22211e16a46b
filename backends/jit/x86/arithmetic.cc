#include "backends/jit/x86/arithmetic.h"

#include <bit>
#include <utility>

#include "backends/jit/lir/arithmetic.h"
#include "backends/jit/reciprocal.h"

namespace bfbench::jit::x86 {
namespace {

using lir::Opcode;

bool IsIndexScale(int64_t factor) {
  return factor == 1 || factor == 2 || factor == 4 || factor == 8;
}
uint32_t Log2(uint64_t power) { return std::countr_zero(power); }

// Each method leaves the result in `result_`, which may be the register of an operand. So it reads
// the operands that it has not copied before it first writes there.
class Arithmetic {
 public:
  Arithmetic(Operands& operands, const lir::Instruction& instruction)
      : operands_(operands),
        as_(operands.as()),
        instruction_(instruction),
        result_(Operands::RegisterOr(instruction.result, kScratch)) {}

  void Encode() {
    const auto [a, b, c] = instruction_.operands;
    switch (instruction_.opcode) {
      case Opcode::kCopy: return operands_.Copy(instruction_.result, a);
      case Opcode::kWide:
        as_.mov(result_, lir::Evaluate(Opcode::kWide, a.number, b.number, 0));
        break;
      case Opcode::kAdd:
        if (a == instruction_.result && !a.is_register()) return AddInMemory(b, c.number);
        Add(a, b, c.number);
        break;
      case Opcode::kProduct: as_.imul(Wide(result_), Wide(StartCommutative(a, b))); break;
      case Opcode::kQuotient:
        b.is_constant() && !b.Is(0) ? DivideByConstant(a, b) : Divide(a, b);
        break;
      case Opcode::kMin: Min(a, b); break;
      case Opcode::kLess: Less(a, b); break;
      case Opcode::kSelect: Select(a, b, c); break;
      default: Lookup(a, b.number);
    }
    operands_.Store(instruction_.result, result_);
  }

 private:
  Gp Wide(const Gp& reg) const { return operands_.Wide(reg); }
  Gp Narrow(const Gp& reg) const { return operands_.Narrow(reg); }

  void Move(const Gp& target, const Gp& source) {
    if (target != source) as_.mov(Wide(target), Wide(source));
  }

  // target = source * factor
  void Scale(const Gp& target, const Gp& source, int32_t factor) {
    if (factor == 1 || factor == -1) {
      Move(target, source);
      if (factor == -1) as_.neg(Wide(target));
    } else if (IsIndexScale(int64_t{factor} - 1)) {
      as_.lea(Wide(target), ptr(source, source, Log2(factor - 1)));
    } else if (IsIndexScale(factor)) {
      as_.lea(Wide(target), ptr(kZero, source, Log2(factor)));
    } else {
      as_.imul(Wide(target), Wide(source), factor);
    }
  }

  void AddInMemory(lir::Operand term, int32_t factor) {
    const Mem sum = operands_.At(instruction_.result);
    if (term.is_constant() && factor == 1) {
      as_.add(sum, term.number);
      return;
    }
    Gp amount = operands_.InRegister(term, kScratch);
    if (factor != 1 && factor != -1) Scale(kScratch, std::exchange(amount, kScratch), factor);
    factor == -1 ? as_.sub(sum, Narrow(amount)) : as_.add(sum, Narrow(amount));
  }

  void Add(lir::Operand a, lir::Operand b, int32_t factor) {
    if (b.is_constant() && factor == 1) {
      as_.lea(Wide(result_), ptr(operands_.InRegister(a, result_), b.number));
      return;
    }
    if (a.is_constant()) {
      Scale(result_, operands_.InRegister(b, result_), factor);
      if (!a.Is(0)) as_.add(Wide(result_), a.number);
      return;
    }
    const Gp term = operands_.InRegister(b, kSpare);
    const Gp base = operands_.InRegister(a, term == result_ ? kScratch : result_);
    if (factor == -1 && term != result_) {
      Move(result_, base);
      as_.sub(Wide(result_), Wide(term));
    } else if (IsIndexScale(factor)) {
      as_.lea(Wide(result_), ptr(base, term, Log2(factor)));
    } else {
      Scale(kSpare, term, factor);
      as_.lea(Wide(result_), ptr(base, kSpare));
    }
  }

  // Puts one operand in the result's register, and gives a register with the other.
  Gp StartCommutative(lir::Operand a, lir::Operand b) {
    if (b == instruction_.result || (b.is_constant() && a != instruction_.result)) std::swap(a, b);
    const Gp other = operands_.InRegister(b, kSpare);
    operands_.Load(result_, a);
    return other;
  }

  void Min(lir::Operand a, lir::Operand b) {
    const Gp other = StartCommutative(a, b);
    as_.cmp(Narrow(other), Narrow(result_));
    as_.cmovb(Wide(result_), Wide(other));
  }

  void Less(lir::Operand a, lir::Operand b) {
    const Gp left = Narrow(operands_.InRegister(a, kScratch));
    b.is_constant() ? as_.cmp(left, b.number)
                    : as_.cmp(left, Narrow(operands_.InRegister(b, kSpare)));
    as_.mov(result_.r32(), 0);
    as_.adc(result_.r32(), 0);
  }

  void Select(lir::Operand test, lir::Operand if_nonzero, lir::Operand if_zero) {
    operands_.Compare(test, 0);
    // One side starts in the result. The other is moved in, and needs no load if it is zero.
    const bool starts_nonzero =
        if_zero != instruction_.result && (if_nonzero == instruction_.result || if_zero.Is(0));
    const Gp other = operands_.InRegister(starts_nonzero ? if_zero : if_nonzero, kSpare);
    operands_.Load(result_, starts_nonzero ? if_nonzero : if_zero);
    as_.cmov(starts_nonzero ? CondCode::kZero : CondCode::kNotZero, Wide(result_), Wide(other));
  }

  void Lookup(lir::Operand index, int32_t table) {
    operands_.LoadZeroExtended(kScratch, index);
    as_.lea(kSpare, ptr(operands_.assembly().tables[table]));
    as_.movzx(result_.r32(), byte_ptr(kSpare, kScratch));
  }

  // div takes both scratch registers, so the divisor borrows kZero.
  void Divide(lir::Operand dividend, lir::Operand divisor) {
    CodeBuffer& code = operands_.assembly().code;
    const Label done = code.NewLabel();
    operands_.LoadZeroExtended(kZero, divisor);
    as_.xor_(kScratch.r32(), kScratch.r32());
    as_.test(kZero, kZero);
    as_.short_().jz(done);
    operands_.LoadZeroExtended(kScratch, dividend);
    as_.xor_(kSpare.r32(), kSpare.r32());
    as_.div(Wide(kSpare), Wide(kScratch), Wide(kZero));
    as_.xor_(kZero.r32(), kZero.r32());
    code.Bind(done);
    Move(result_, kScratch);
  }

  void DivideByConstant(lir::Operand dividend, lir::Operand divisor) {
    const CellWidth width = operands_.width();
    const auto [method, multiplier, shift] = Reciprocal::Of(width.Wrap(divisor.number), width);
    if (method == Reciprocal::Method::kShift || method == Reciprocal::Method::kLowHalf) {
      operands_.LoadZeroExtended(result_, dividend);
      if (method == Reciprocal::Method::kLowHalf) as_.imul(result_, result_, multiplier);
      as_.shr(result_, shift);
      return;
    }
    operands_.LoadZeroExtended(kSpare, dividend);
    as_.mov(kScratch, multiplier);
    as_.mul(kSpare, kScratch, kSpare);
    if (method == Reciprocal::Method::kHighHalf) return Move(result_, kSpare);
    operands_.Load(result_, dividend);
    as_.sub(result_, kSpare);
    as_.shr(result_, 1);
    as_.add(result_, kSpare);
    as_.shr(result_, shift);
  }

  Operands& operands_;
  Assembler& as_;
  const lir::Instruction& instruction_;
  Gp result_;
};

}  // namespace

void EncodeArithmetic(Operands& operands, const lir::Instruction& instruction) {
  Arithmetic(operands, instruction).Encode();
}

}  // namespace bfbench::jit::x86
