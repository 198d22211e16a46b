// AArch64 under its standard calling convention: the frame, jumps, the pointer and calls to the
// runtime here, and the rest in the files beside this one.
#include "backends/jit/a64/arithmetic.h"
#include "backends/jit/a64/branches.h"
#include "backends/jit/a64/scans.h"

namespace bfbench::jit::a64 {
namespace {

using lir::Opcode;

// They are pushed in pairs, as the stack pointer must stay aligned to 16 bytes.
constexpr std::array<std::array<Gp, 2>, 6> kCalleeSaved = {
    {{x29, x30}, {x19, x20}, {x21, x22}, {x23, x24}, {x25, x26}, {x27, x28}}};
constexpr int32_t kPairBytes = 16;

class A64Encoder final : public Encoder {
 public:
  explicit A64Encoder(const Assembly& assembly) : operands_(assembly) {}

  void Prologue() override {
    for (const auto& [low, high] : kCalleeSaved) as_.stp(low, high, ptr_pre(sp, -kPairBytes));
    operands_.AddConstant(sp, sp, -FrameBytes());
    as_.mov(kPointer, x0);
    as_.mov(kMachine, x1);
    as_.mov(kFuel, x2);
    if (assembly_.tables.empty()) {
      as_.br(x3);
    } else {
      JumpWithAddress(kTables, assembly_.tables.front(), [] { return x3; });
    }
  }

  void Epilogue() override {
    assembly_.code.Bind(epilogue_);
    operands_.AddConstant(sp, sp, FrameBytes());
    for (auto pair = kCalleeSaved.rbegin(); pair != kCalleeSaved.rend(); ++pair) {
      as_.ldp(pair->front(), pair->back(), ptr_post(sp, kPairBytes));
    }
    as_.ret(x30);
  }

  void Encode(const lir::Instruction& instruction) override {
    branches_.KeepInReach();
    const lir::Operand a = instruction.a();
    switch (instruction.opcode) {
      case Opcode::kTransfer: return operands_.Copy(instruction.result, a);
      case Opcode::kMove: return operands_.LoadAddress(kPointer, a.number);
      case Opcode::kMark: return operands_.LoadAddress(kBookmark, a.number);
      case Opcode::kRetrace: return Retrace(instruction);
      case Opcode::kVectorScan: return EncodeVectorScan(operands_, instruction);
      case Opcode::kSweep: return EncodeSweep(operands_, instruction);
      case Opcode::kRead:
        operands_.Load(x1, a);
        Call(asmjit::Imm(&ReadCell));
        return operands_.Store(instruction.result, x0);
      case Opcode::kWrite: operands_.Load(x1, a); return Call(asmjit::Imm(&WriteCell));
      case Opcode::kDebug:
        operands_.LoadAddress(x1, a.number);
        return Call(asmjit::Imm(&DebugCell));
      case Opcode::kExit:
        operands_.LoadAddress(x0, a.number);
        as_.mov(w1, static_cast<uint32_t>(instruction.b().number));
        return branches_.Always(epilogue_);
      default: return EncodeArithmetic(operands_, instruction);
    }
  }

  void Jump(const Label& target) override {
    branches_.KeepInReach();
    branches_.Always(target);
  }

  void Branch(lir::Operand tested, int32_t value, bool when_equal, const Label& target) override {
    branches_.KeepInReach();
    if (value == 0 && (!tested.is_register() || operands_.width().bits() >= 32)) {
      return branches_.IfZero(operands_.InRegister(tested, kScratch), when_equal, target);
    }
    operands_.Compare(tested, value);
    branches_.If(when_equal ? CondCode::kEQ : CondCode::kNE, target);
  }

  void JumpThrough(const Label& table, lir::Operand tested, int32_t first, int32_t size,
                   const Label& otherwise) override {
    branches_.KeepInReach();
    const Gp index = operands_.Sized(kScratch);
    operands_.AddConstant(index, operands_.ZeroExtended(tested, index), -operands_.Extended(first));
    operands_.CompareWithConstant(index, size);
    branches_.If(CondCode::kHS, otherwise);
    JumpWithAddress(kSpare, table, [&] {
      as_.ldrsw(kScratch, ptr(kSpare, kScratch, lsl(2)));
      as_.add(kScratch, kScratch, kSpare);
      return kScratch;
    });
  }

  void Spend(int32_t fuel, const Label& when_out) override {
    branches_.KeepInReach();
    as_.ldr(kScratch, ptr(kFuel));
    operands_.AddConstant(kScratch, kScratch, -int64_t{fuel});
    as_.str(kScratch, ptr(kFuel));
    as_.cmp(kScratch, 0);
    branches_.If(CondCode::kMI, when_out);
  }

 private:
  // The slots are all that the frame has, from the stack pointer up.
  int32_t FrameBytes() const { return (assembly_.function.slot_count + 1) / 2 * kPairBytes; }

  // Puts the address of `label` in `address`, and jumps to the register that `choose` then gives.
  // adr reaches only 1 MiB, so it takes a word behind the jump, which has the rest of the way.
  void JumpWithAddress(const Gp& address, const Label& label, absl::FunctionRef<Gp()> choose) {
    const Label word = assembly_.code.NewLabel();
    as_.adr(address, word);
    as_.ldrsw(kThird, ptr(address));
    as_.add(address, address, kThird);
    as_.br(choose());
    assembly_.code.Bind(word);
    assembly_.code.EmbedDistance(label, word);
  }

  void Retrace(const lir::Instruction& retrace) {
    operands_.AddConstant(kScratch, kBookmark, assembly_.Bytes(retrace.b().number));
    operands_.LoadAddress(kBookmark, retrace.a().number);
    as_.cmp(kScratch, kPointer);
    as_.csel(kPointer, kScratch, kPointer, retrace.c().number > 0 ? CondCode::kHI : CondCode::kLO);
  }

  // The second argument is in place already.
  void Call(const asmjit::Imm& function) {
    as_.mov(x0, kMachine);
    as_.mov(kScratch, function);
    as_.blr(kScratch);
  }

  Operands operands_;
  Assembler& as_ = operands_.as();
  const Assembly& assembly_ = operands_.assembly();
  Branches branches_{operands_};
  Label epilogue_ = assembly_.code.NewLabel();
};

}  // namespace
}  // namespace bfbench::jit::a64

constinit const bfbench::jit::Target bfbench::jit::kAArch64 = {
    .arch = asmjit::Arch::kAArch64,
    .register_count = a64::kValueRegisters.size(),
    .make_encoder = [](const Assembly& assembly) -> std::unique_ptr<Encoder> {
      return std::make_unique<a64::A64Encoder>(assembly);
    },
};
