#include "backends/jit/a64/arithmetic.h"

#include <bit>
#include <cstdlib>

#include "backends/jit/lir/arithmetic.h"
#include "backends/jit/reciprocal.h"

namespace bfbench::jit::a64 {
namespace {

using lir::Opcode;

// Each method leaves the result in `result_`, which may be the register of an operand. So it writes
// there only once it has read them all.
class Arithmetic {
 public:
  Arithmetic(Operands& operands, const lir::Instruction& instruction)
      : operands_(operands),
        as_(operands.as()),
        instruction_(instruction),
        result_(operands.RegisterOr(instruction.result, kScratch)) {}

  void Encode() {
    const auto [a, b, c] = instruction_.operands;
    switch (instruction_.opcode) {
      case Opcode::kCopy: return operands_.Copy(instruction_.result, a);
      case Opcode::kWide:
        as_.mov(result_.x(), lir::Evaluate(Opcode::kWide, a.number, b.number, 0));
        break;
      case Opcode::kAdd: Add(a, b, c.number); break;
      case Opcode::kProduct: Product(a, b); break;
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
  void Add(lir::Operand a, lir::Operand b, int32_t factor) {
    if (b.is_constant() && factor == 1) {
      return operands_.AddConstant(result_, operands_.InRegister(a, kScratch), b.number);
    }
    const Gp base = operands_.InRegisterOrZero(a, kScratch);
    const Gp term = operands_.InRegister(b, kSpare);
    const auto size = static_cast<uint64_t>(std::abs(int64_t{factor}));
    if (std::has_single_bit(size)) {
      const asmjit::Imm shift = lsl(std::countr_zero(size));
      factor < 0 ? as_.sub(result_, base, term, shift) : as_.add(result_, base, term, shift);
    } else {
      as_.madd(result_, term, operands_.InRegister(lir::Constant(factor), kThird), base);
    }
  }

  void Product(lir::Operand a, lir::Operand b) {
    const Gp left = operands_.InRegister(a, kScratch);
    as_.mul(result_, left, operands_.InRegister(b, kSpare));
  }

  void Min(lir::Operand a, lir::Operand b) {
    const Gp left = operands_.ZeroExtended(a, kScratch);
    const Gp right = operands_.ZeroExtended(b, kSpare);
    as_.cmp(left, right);
    as_.csel(result_, left, right, CondCode::kLO);
  }

  void Less(lir::Operand a, lir::Operand b) {
    const Gp left = operands_.ZeroExtended(a, kScratch);
    if (b.is_constant()) {
      operands_.CompareWithConstant(left, operands_.Extended(b.number));
    } else {
      as_.cmp(left, operands_.ZeroExtended(b, kSpare));
    }
    as_.cset(result_, CondCode::kLO);
  }

  void Select(lir::Operand test, lir::Operand if_nonzero, lir::Operand if_zero) {
    operands_.Compare(test, 0);
    const Gp first = operands_.InRegisterOrZero(if_nonzero, kScratch);
    as_.csel(result_, first, operands_.InRegisterOrZero(if_zero, kSpare), CondCode::kNE);
  }

  void Lookup(lir::Operand index, int32_t table) {
    const Gp entry = operands_.ZeroExtended(index, kScratch);
    if (table > 0) operands_.AddConstant(kSpare, kTables, table * int64_t{sizeof(ByteTable)});
    as_.ldrb(result_.w(), ptr(table > 0 ? kSpare : kTables, entry.x()));
  }

  // udiv gives 0 for a divisor of 0, as the LIR does.
  void Divide(lir::Operand dividend, lir::Operand divisor) {
    const Gp left = operands_.ZeroExtended(dividend, kScratch);
    as_.udiv(result_, left, operands_.ZeroExtended(divisor, kSpare));
  }

  void DivideByConstant(lir::Operand dividend, lir::Operand divisor) {
    const CellWidth width = operands_.width();
    const auto [method, multiplier, shift] = Reciprocal::Of(width.Wrap(divisor.number), width);
    const Gp number = operands_.ZeroExtended(dividend, kScratch);
    if (method == Reciprocal::Method::kShift) {
      as_.lsr(result_, number, shift);
      return;
    }
    as_.mov(kSpare, multiplier);
    if (method == Reciprocal::Method::kLowHalf) {
      as_.umull(kSpare, number, kSpare.w());
      as_.lsr(result_.x(), kSpare, shift);
    } else if (method == Reciprocal::Method::kHighHalf) {
      if (number != kScratch.w()) as_.mov(kScratch.w(), number);
      as_.umulh(result_.x(), kScratch, kSpare);
    } else {
      as_.umulh(kSpare, number, kSpare);
      as_.sub(kScratch, number, kSpare);
      as_.add(kScratch, kSpare, kScratch, lsr(1));
      as_.lsr(result_, kScratch, shift);
    }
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

}  // namespace bfbench::jit::a64
