// Walks the IR once and emits x86-64 for it: the frame, the exits and the calls to the runtime
// here, the rest in the files beside this one.
#include "backends/jit/emitter.h"

#include "backends/jit/native_code.h"
#include "backends/jit/x86/arithmetic.h"
#include "backends/jit/x86/loops.h"

namespace bfbench::x86 {
namespace {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): the register names.

constexpr std::array<Gp, 6> kCalleeSaved = {rbx, rbp, r12, r13, r14, r15};

// The frame holds an update's spills, then the Machine. It keeps calls aligned to 16 bytes.
constexpr int32_t kMachineSlot = Update::kMaxNodes * 8;
constexpr int32_t kFrameBytes = kMachineSlot + 8;

class Emitter {
 public:
  Emitter(asmjit::CodeHolder& code, const Layout& layout, const OpObserver& observer)
      : as_(&code), layout_(layout), ops_(layout.program().ops), observer_(observer) {
    // Else alignment is padded with one-byte no-ops, which each take a turn to run.
    as_.addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign);
#ifndef NDEBUG
    as_.addDiagnosticOptions(asmjit::DiagnosticOptions::kValidateAssembler);
#endif
  }

  void Emit() {
    for (const Gp& reg : kCalleeSaved) as_.push(reg);
    as_.sub(rsp, kFrameBytes);
    as_.mov(kPointer, rdi);
    as_.mov(ptr(rsp, kMachineSlot), rsi);
    as_.xor_(kZero.r32(), kZero.r32());

    for (int32_t index = 0; index < std::ssize(ops_);) index = EmitOp(index);

    as_.lea(rax, cells_.At(0));
    as_.mov(rdx, NativeCode::kRanToEnd);
    as_.bind(leave_);
    LeaveVectors();
    as_.add(rsp, kFrameBytes);
    for (auto reg = kCalleeSaved.rbegin(); reg != kCalleeSaved.rend(); ++reg) as_.pop(*reg);
    as_.ret();
  }

 private:
  // Returns the index of the op to emit next.
  int32_t EmitOp(int32_t index) {
    const Op& op = ops_[index];
    if (observer_) observer_(op, as_.code()->textSection()->bufferSize());
    switch (op.kind) {
      case OpKind::kAdd:
      case OpKind::kSet:
      case OpKind::kMulAdd:
      case OpKind::kCopy: return EmitAssignment(cells_, layout_, index);
      case OpKind::kUpdate: EmitUpdate(cells_, layout_.program().updates[op.arg], op.offset); break;
      case OpKind::kMove: cells_.Move(op.arg); break;
      case OpKind::kScan: return loops_.Scan(index);
      case OpKind::kLoop:
      case OpKind::kIf: return loops_.Begin(index);
      case OpKind::kEndLoop: return loops_.EndTrip(index);
      case OpKind::kEndIf: return loops_.Finish(index);
      case OpKind::kMark: Mark(op); break;
      case OpKind::kExit: Exit(op); break;
      case OpKind::kRead:
      case OpKind::kWrite:
      case OpKind::kDebug: CallMachine(op); break;
    }
    return index + 1;
  }

  void Mark(const Op& op) {
    if (op.value == 0) {
      as_.lea(kBookmark, cells_.At(op.offset));
      return;
    }
    as_.lea(kScratch, ptr(kBookmark, cells_.Bytes(int64_t{op.arg} - cells_.state().lag)));
    as_.lea(kBookmark, cells_.At(op.offset));
    as_.cmp(kScratch, kPointer);
    as_.cmov(op.value > 0 ? CondCode::kA : CondCode::kB, kPointer, kScratch);
    cells_.cache().Clear();
  }

  void Exit(const Op& op) {
    cells_.Compare(op.offset, op.value, /*keep=*/false);
    const auto leave = [&] {
      const Cells::State staying = cells_.state();
      cells_.StoreWaiting();
      as_.lea(rax, cells_.At(op.offset));
      as_.mov(edx, op.arg);
      as_.jmp(leave_);
      cells_.state() = staying;
    };
    if (cold_.is_available()) {
      const ColdPaths::Detour detour = cold_.Leave(op.offset, op.value);
      leave();
      cold_.Resume(detour);
    } else {
      const Label stay = as_.newLabel();
      as_.je(stay);
      leave();
      as_.bind(stay);
      cells_.cache().Learn(op.offset, cells_.width().Signed(op.value));
    }
  }

  void CallMachine(const Op& op) {
    op.kind == OpKind::kDebug ? static_cast<void>(as_.lea(rsi, cells_.At(op.offset)))
                              : cells_.LoadInto(Gp::kIdSi, op.offset);
    as_.mov(rdi, ptr(rsp, kMachineSlot));
    as_.mov(rax, op.kind == OpKind::kRead    ? asmjit::Imm(&ReadCell)
                 : op.kind == OpKind::kWrite ? asmjit::Imm(&WriteCell)
                                             : asmjit::Imm(&DebugCell));
    LeaveVectors();
    as_.call(rax);
    cells_.cache().ForgetIf([](const CellCache::Entry& entry) { return !entry.is_constant(); });
    if (op.kind != OpKind::kRead) return;
    as_.mov(cells_.At(op.offset), cells_.Narrow(Gp::kIdAx));
    cells_.cache().Forget(op.offset);
  }

  // Compiled C++ uses SSE, which is slow while the upper halves of vector registers are in use.
  void LeaveVectors() {
    if (layout_.vectors() >= Vectors::kAvx2) as_.vzeroupper();
  }

  Assembler as_;
  const Layout& layout_;
  const std::vector<Op>& ops_;
  const OpObserver& observer_;
  Cells cells_{as_, layout_.program().width()};
  ColdPaths cold_{cells_};
  Label leave_ = as_.newLabel();
  LoopEmitter loops_{cells_, cold_, layout_, [this](int32_t index) { return EmitOp(index); }};
};

}  // namespace
}  // namespace bfbench::x86

void bfbench::EmitX86(asmjit::CodeHolder& code, const Layout& layout, const OpObserver& observer) {
  x86::Emitter(code, layout, observer).Emit();
}
