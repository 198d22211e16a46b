// Walks the IR once and emits x86-64 for it: the frame, the brackets and the calls to the runtime
// here, the rest in the files beside this one.
#include "backends/jit/emitter.h"

#include "backends/jit/native_code.h"
#include "backends/jit/x86/arithmetic.h"
#include "backends/jit/x86/scans.h"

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
  // A loop or if whose end is still to come.
  struct Open {
    LoopShape shape;
    Join done = {};
    std::optional<ColdPaths::Detour> detour = {};   // For all of it.
    std::optional<ColdPaths::Detour> repeats = {};  // For all but the peeled trip.
    Join repeats_done = {};
    Label top = {};
    Cells::State at_top = {};
    int copies = 0;  // Of the body so far: the peeled trips, then the unrolled ones.
  };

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
      case OpKind::kScan:
        EmitScan(cells_, cold_, op, layout_.ShapeOfScan(index), layout_.vectors());
        break;
      case OpKind::kLoop:
      case OpKind::kIf: Begin(index); break;
      case OpKind::kEndLoop: return EndTrip(index);
      case OpKind::kEndIf: return Finish(index);
      case OpKind::kMark: Mark(op); break;
      case OpKind::kExit: Exit(op); break;
      case OpKind::kRead:
      case OpKind::kWrite:
      case OpKind::kDebug: CallMachine(op); break;
    }
    return index + 1;
  }

  // Tests the cell of the bracket at `head`, for the body that follows it.
  void Test(int32_t head) {
    const int32_t offset = ops_[head].offset;
    cells_.Compare(offset, 0, /*keep=*/layout_.IsUsedSoon(head + 1, offset));
  }

  void Begin(int32_t index) {
    const Op& op = ops_[index];
    Open& open = open_.emplace_back(Open{layout_.ShapeOfLoop(index)});
    if (!cells_.IsKnownToDiffer(op.offset, 0)) {
      Test(index);
      if (open.shape.out_of_line && cold_.is_available()) {
        open.detour = cold_.Leave(op.offset, 0);
      } else {
        open.done.JumpIfEqual(cells_, op.offset, 0);
      }
    }
    if (op.kind == OpKind::kIf) return;

    // What is constant after a peeled trip must be so after any trip, so none is assumed before it.
    cells_.cache().ForgetIf([&](const CellCache::Entry& entry) {
      return entry.is_constant() || (open.shape.peeled_trips == 0 && entry.offset != op.offset);
    });
    cells_.Postpone(open.shape.postponed_stores);
    if (open.shape.peeled_trips == 0) BindTop(index, open);
  }

  void BindTop(int32_t head, Open& open) {
    cells_.cache().ForgetIf([&](const CellCache::Entry& entry) {
      return !entry.unstored && (std::abs(entry.offset - ops_[head].offset) > kMaxSpeculation ||
                                 !layout_.IsUsedSoon(head + 1, entry.offset));
    });
    cells_.cache().Unshare();
    open.top = as_.newLabel();
    open.at_top = cells_.state();
    if (open.shape.aligned) as_.align(asmjit::AlignMode::kCode, 16);
    as_.bind(open.top);
  }

  int32_t EndTrip(int32_t index) {
    const Op& op = ops_[index];
    const int32_t head = op.arg;
    Open& open = open_.back();
    const LoopShape& shape = open.shape;
    if (++open.copies == shape.peeled_trips + shape.unroll) {
      cells_.Conform(open.at_top);
      cells_.Compare(op.offset, 0, /*keep=*/false);
      as_.jne(open.top);
      cells_.cache().Learn(op.offset, 0);
      cells_.Postpone({});
      return Finish(index);
    }

    const bool ends_peeling = open.copies == shape.peeled_trips;
    if (ends_peeling && shape.sweep) EmitSweep(cells_, op.offset, *shape.sweep);
    // Every way out leaves the same stores waiting in the same registers, to be made where they
    // meet.
    const bool postpones = !shape.postponed_stores.empty();
    if (postpones && ends_peeling) {
      cells_.StoreWaiting([&](const CellCache::Entry& entry) {
        return !entry.is_constant() && cells_.cache().CellsIn(entry.reg) > 1;
      });
    } else if (postpones) {
      cells_.Conform({open.at_top.cache, cells_.state().lag});
    }
    Test(head);
    if (open.copies == 1 && shape.repeats_out_of_line && cold_.is_available()) {
      open.repeats = cold_.Leave(op.offset, 0);
    } else {
      (open.repeats || postpones ? open.repeats_done : open.done).JumpIfEqual(cells_, op.offset, 0);
    }
    if (ends_peeling) BindTop(head, open);
    return head + 1;
  }

  // For the closing bracket at `index`. Returns the index of the op to emit next.
  int32_t Finish(int32_t index) {
    constexpr int32_t kMaxTail = 6;
    Open open = std::move(open_.back());
    open_.pop_back();
    open.repeats_done.Bind(cells_);
    cells_.StoreWaiting();
    if (open.repeats) cold_.Return(*open.repeats);
    open.done.Bind(cells_);
    int32_t next = index + 1;
    if (!open.detour) return next;
    cold_.Return(*open.detour, [&] {
      next = index + 1;
      while (next < std::min<int64_t>(index + kMaxTail, std::ssize(ops_)) &&
             ops_[next].is_arithmetic()) {
        next = EmitOp(next);
      }
    });
    return next;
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
  std::vector<Open> open_;
};

}  // namespace
}  // namespace bfbench::x86

void bfbench::EmitX86(asmjit::CodeHolder& code, const Layout& layout, const OpObserver& observer) {
  x86::Emitter(code, layout, observer).Emit();
}
