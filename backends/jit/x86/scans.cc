#include "backends/jit/x86/scans.h"

#include <bit>

namespace bfbench::x86 {
namespace {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): the register names.

// Instructions by cell width.
using ByWidth = std::array<Inst::Id, 4>;
constexpr ByWidth kSseCompare = {Inst::kIdPcmpeqb, Inst::kIdPcmpeqw, Inst::kIdPcmpeqd};
constexpr ByWidth kAvxCompare = {Inst::kIdVpcmpeqb, Inst::kIdVpcmpeqw, Inst::kIdVpcmpeqd,
                                 Inst::kIdVpcmpeqq};

constexpr ByWidth kAvxAdd = {Inst::kIdVpaddb, Inst::kIdVpaddw, Inst::kIdVpaddd, Inst::kIdVpaddq};

Inst::Id ForWidth(const ByWidth& instructions, CellWidth width) {
  return instructions[std::countr_zero(static_cast<unsigned>(width.bytes()))];
}

void AvxBroadcast(Assembler& as, const Vec& target, uint64_t word) {
  if (word == 0) {
    as.vpxor(target.xmm(), target.xmm(), target.xmm());
    return;
  }
  as.mov(kScratch, word);
  as.vmovq(target.xmm(), kScratch);
  as.vpbroadcastq(target, target.xmm());
}

class ScanEmitter {
 public:
  ScanEmitter(Cells& cells, const Op& scan, Vectors vectors)
      : cells_(cells), as_(cells.assembler()), scan_(scan), vectors_(vectors) {}

  void Emit(ColdPaths& cold, const ScanShape& shape) {
    Join found;
    Steps(shape.inline_steps, found);
    if (shape.loop_out_of_line && cold.is_available()) {
      Compare();
      const ColdPaths::Detour detour = cold.Leave(scan_.offset, scan_.value);
      cells_.Move(scan_.arg);
      Loop(shape);
      cold.Return(detour);
    } else {
      Loop(shape);
    }
    found.Bind(cells_);
  }

 private:
  void Compare() { cells_.Compare(scan_.offset, scan_.value, /*keep=*/false); }

  void Steps(int count, Join& found) {
    for (int step = 0; step < count; ++step) {
      if (!cells_.IsKnownToDiffer(scan_.offset, scan_.value)) {
        Compare();
        found.JumpIfEqual(cells_, scan_.offset, scan_.value);
      }
      cells_.Move(scan_.arg);
    }
  }

  void Loop(const ScanShape& shape) {
    Join found;
    if (shape.window) {
      Steps(shape.loop_steps, found);
      cells_.cache().Clear();
      VectorLoop(*shape.window);
    } else {
      // Far strides gain nothing from unrolling, and could overflow a displacement.
      ScalarLoop(std::abs(scan_.arg) <= kMaxSpeculation ? shape.loop_steps : 1, found);
    }
    cells_.cache().Remember(
        {.offset = scan_.offset, .constant = cells_.width().Signed(scan_.value)});
    found.Bind(cells_);
  }

  void ScalarLoop(int unroll, Join& found) {
    const Label top = as_.newLabel();
    cells_.cache().Clear();
    // Each round starts by moving on, so the first starts a step back.
    cells_.Move(-scan_.arg);
    cells_.SetLag(0);
    as_.align(asmjit::AlignMode::kCode, 16);
    as_.bind(top);
    cells_.Move(scan_.arg);
    cells_.SetLag(-(unroll - 1) * scan_.arg);
    Steps(unroll - 1, found);
    Compare();
    as_.jne(top);
  }

  void VectorLoop(const ScanWindow& window) {
    const int mask = cells_.Allocate();
    const Label top = as_.newLabel();
    Broadcast();
    as_.mov(gpq(mask), window.mask);

    // kPointer goes to a window before the first, and ends on the cell found.
    const int bytes = cells_.width().bytes();
    cells_.SetLag(-scan_.offset - (window.start - window.advance) / bytes);
    as_.align(asmjit::AlignMode::kCode, 16);
    as_.bind(top);
    as_.add(kPointer, window.advance);
    MatchWindow();
    as_.and_(kScratch, gpq(mask));
    as_.jz(top);

    if (window.advance > 0) {
      as_.tzcnt(kScratch, kScratch);  // An older CPU takes it for bsf, which is the same here.
    } else if (vectors_ >= Vectors::kAvx2) {
      as_.lzcnt(kScratch, kScratch);  // bsr is slow on AMD.
      as_.xor_(kScratch.r32(), 63);
    } else {
      as_.bsr(kScratch, kScratch);
    }
    as_.lea(kPointer, ptr(kPointer, kScratch, std::countr_zero(unsigned(window.unit))));
    cells_.state().lag = -scan_.offset;
    cells_.Release(mask);
  }

  // Fills vector register 0 with the value sought.
  void Broadcast() {
    const CellWidth width = cells_.width();
    const uint64_t repeated = width.Wrap(scan_.value) * (~uint64_t{0} / width.max());
    if (vectors_ != Vectors::kSse2) {
      AvxBroadcast(as_, vectors_ == Vectors::kAvx2 ? Vec(ymm0) : Vec(zmm0), repeated);
      return;
    }
    as_.mov(kScratch, repeated);
    as_.movq(xmm0, kScratch);
    as_.punpcklqdq(xmm0, xmm0);
  }

  // Leaves in kScratch a bit for each ScanWindow::unit of the window, set where a cell matches.
  void MatchWindow() {
    if (vectors_ == Vectors::kAvx512) {
      as_.emit(ForWidth(kAvxCompare, cells_.width()), k1, zmm0, zmmword_ptr(kPointer));
      as_.kmovq(kScratch, k1);
      return;
    }
    for (int at = 0; at < ScanWindow::kBytes; at += vectors_ == Vectors::kAvx2 ? 32 : 16) {
      const Gp bits = at == 0 ? kScratch : kScratchHigh;
      if (vectors_ == Vectors::kAvx2) {
        as_.emit(ForWidth(kAvxCompare, cells_.width()), ymm1, ymm0, ymmword_ptr(kPointer, at));
        as_.vpmovmskb(bits.r32(), ymm1);
      } else {
        as_.movdqu(xmm1, xmmword_ptr(kPointer, at));
        as_.emit(ForWidth(kSseCompare, cells_.width()), xmm1, xmm0);
        as_.pmovmskb(bits.r32(), xmm1);
      }
      if (at == 0) continue;
      as_.shl(bits, at);
      as_.or_(kScratch, bits);
    }
  }

  Cells& cells_;
  Assembler& as_;
  const Op& scan_;
  Vectors vectors_;
};

}  // namespace

void EmitScan(Cells& cells, ColdPaths& cold, const Op& scan, const ScanShape& shape,
              Vectors vectors) {
  ScanEmitter(cells, scan, vectors).Emit(cold, shape);
}

void EmitSweep(Cells& cells, int32_t offset, const Sweep& sweep) {
  constexpr int32_t kVectorBytes = 32;
  Assembler& as = cells.assembler();
  const int32_t cells_per_vector = kVectorBytes / cells.width().bytes();
  Mem vector = cells.At(sweep.stride > 0 ? offset : offset + 1 - cells_per_vector);
  vector.setSize(kVectorBytes);
  AvxBroadcast(as, ymm0, 0);
  AvxBroadcast(as, ymm2, sweep.tested);
  AvxBroadcast(as, ymm3, sweep.amounts);
  cells.cache().Clear();

  const Label advance = as.newLabel();
  const Label test = as.newLabel();
  as.short_().jmp(test);
  as.bind(advance);
  as.emit(ForWidth(kAvxAdd, cells.width()), ymm1, ymm3, vector);
  as.vmovdqu(vector, ymm1);
  as.add(kPointer, sweep.stride > 0 ? kVectorBytes : -kVectorBytes);
  as.bind(test);
  as.emit(ForWidth(kAvxCompare, cells.width()), ymm1, ymm0, vector);
  as.vptest(ymm1, ymm2);
  as.jz(advance);
}

}  // namespace bfbench::x86
