// x86-64 under the System V calling convention: the frame, jumps, the pointer and calls to the
// runtime here, and the rest in the files beside this one.
#include "backends/jit/x86/arithmetic.h"
#include "backends/jit/x86/scans.h"

namespace bfbench::jit::x86 {
namespace {

using lir::Opcode;

constexpr std::array<Gp, 6> kCalleeSaved = {rbx, rbp, r12, r13, r14, r15};

class X86Encoder final : public Encoder {
 public:
  explicit X86Encoder(const Assembly& assembly) : operands_(assembly) {}

  void Prologue() override {
    for (const Gp& reg : kCalleeSaved) as_.push(reg);
    as_.sub(rsp, FrameBytes());
    as_.mov(kPointer, rdi);
    as_.mov(ptr(rsp, kMachineOffset), rsi);
    as_.mov(ptr(rsp, kFuelOffset), rdx);
    as_.xor_(kZero.r32(), kZero.r32());
    as_.jmp(rcx);
  }

  void Epilogue() override {
    assembly_.code.Bind(epilogue_);
    LeaveVectors();
    as_.add(rsp, FrameBytes());
    for (auto reg = kCalleeSaved.rbegin(); reg != kCalleeSaved.rend(); ++reg) as_.pop(*reg);
    as_.ret();
  }

  void Encode(const lir::Instruction& instruction) override {
    const lir::Operand a = instruction.a();
    switch (instruction.opcode) {
      case Opcode::kTransfer: return operands_.Copy(instruction.result, a);
      case Opcode::kMove: as_.add(kPointer, assembly_.Bytes(a.number)); return;
      case Opcode::kMark: as_.lea(kBookmark, operands_.At(a)); return;
      case Opcode::kRetrace: return Retrace(instruction);
      case Opcode::kVectorScan: return EncodeVectorScan(operands_, instruction);
      case Opcode::kSweep: return EncodeSweep(operands_, instruction);
      case Opcode::kRead:
        operands_.LoadZeroExtended(rsi, a);
        Call(asmjit::Imm(&ReadCell));
        return operands_.Store(instruction.result, rax);
      case Opcode::kWrite: operands_.Load(rsi, a); return Call(asmjit::Imm(&WriteCell));
      case Opcode::kDebug: as_.lea(rsi, operands_.At(a)); return Call(asmjit::Imm(&DebugCell));
      case Opcode::kExit:
        as_.lea(rax, operands_.At(a));
        as_.mov(edx, instruction.b().number);
        return Jump(epilogue_);
      default: return EncodeArithmetic(operands_, instruction);
    }
  }

  void Jump(const Label& target) override { as_.jmp(target); }

  void Branch(lir::Operand tested, int32_t value, bool when_equal, const Label& target) override {
    operands_.Compare(tested, value);
    when_equal ? as_.je(target) : as_.jne(target);
  }

  void JumpThrough(const Label& table, lir::Operand tested, int32_t first, int32_t size,
                   const Label& otherwise) override {
    const Gp index = operands_.Wide(kScratch);
    operands_.LoadZeroExtended(kScratch, tested);
    const CellWidth width = operands_.width();
    if (first != 0)
      as_.sub(index, width.bits() < 32 ? static_cast<int32_t>(width.Wrap(first)) : first);
    as_.cmp(index, size);
    as_.jae(otherwise);
    as_.lea(kSpare, ptr(table));
    as_.movsxd(kScratch, dword_ptr(kSpare, kScratch, 2));
    as_.add(kScratch, kSpare);
    as_.jmp(kScratch);
  }

  void Spend(int32_t fuel, const Label& when_out) override {
    as_.mov(kScratch, ptr(rsp, kFuelOffset));
    as_.sub(qword_ptr(kScratch), fuel);
    as_.js(when_out);
  }

 private:
  // With the return address and the saved registers, this keeps calls aligned to 16 bytes.
  int32_t FrameBytes() const { return (kSlotsOffset + 8 * assembly_.function.slot_count) | 8; }

  void Retrace(const lir::Instruction& retrace) {
    as_.lea(kScratch, ptr(kBookmark, assembly_.Bytes(retrace.b().number)));
    as_.lea(kBookmark, operands_.At(retrace.a()));
    as_.cmp(kScratch, kPointer);
    as_.cmov(retrace.c().number > 0 ? CondCode::kA : CondCode::kB, kPointer, kScratch);
  }

  // The second argument is in place already.
  void Call(const asmjit::Imm& function) {
    as_.mov(rdi, ptr(rsp, kMachineOffset));
    as_.mov(rax, function);
    LeaveVectors();
    as_.call(rax);
  }

  // Compiled C++ uses SSE, which is slow while the upper halves of vector registers are in use.
  void LeaveVectors() {
    if (assembly_.vectors >= Vectors::kAvx2) as_.vzeroupper();
  }

  Operands operands_;
  Assembler& as_ = operands_.as();
  const Assembly& assembly_ = operands_.assembly();
  Label epilogue_ = assembly_.code.NewLabel();
};

}  // namespace
}  // namespace bfbench::jit::x86

constinit const bfbench::jit::Target bfbench::jit::kX86 = {
    .arch = asmjit::Arch::kX64,
    .register_count = x86::kValueRegisters.size(),
    .make_encoder = [](const Assembly& assembly) -> std::unique_ptr<Encoder> {
      return std::make_unique<x86::X86Encoder>(assembly);
    },
};
