#include "backends/jit/x86/scans.h"

#include <bit>

#include "backends/runtime/scan.h"

namespace bfbench::jit::x86 {
namespace {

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

// Fills vector register 0 with copies of a cell.
void Broadcast(Operands& operands, int32_t value) {
  Assembler& as = operands.as();
  const CellWidth width = operands.width();
  const uint64_t word = width.Wrap(value) * (~uint64_t{0} / width.max());
  const Vectors vectors = operands.assembly().vectors;
  if (vectors != Vectors::kSse2) {
    return AvxBroadcast(as, vectors == Vectors::kAvx2 ? Vec(ymm0) : Vec(zmm0), word);
  }
  as.mov(kScratch, word);
  as.movq(xmm0, kScratch);
  as.punpcklqdq(xmm0, xmm0);
}

// Leaves in kScratch a bit for each ScanWindow::unit of the window, set where a cell matches.
void MatchWindow(Operands& operands, int32_t start) {
  Assembler& as = operands.as();
  const CellWidth width = operands.width();
  const Vectors vectors = operands.assembly().vectors;
  if (vectors == Vectors::kAvx512) {
    as.emit(ForWidth(kAvxCompare, width), k1, zmm0, zmmword_ptr(kPointer, start));
    as.kmovq(kScratch, k1);
    return;
  }
  for (int at = 0; at < ScanWindow::kBytes; at += vectors == Vectors::kAvx2 ? 32 : 16) {
    const Gp bits = at == 0 ? kScratch : kSpare;
    if (vectors == Vectors::kAvx2) {
      as.emit(ForWidth(kAvxCompare, width), ymm1, ymm0, ymmword_ptr(kPointer, start + at));
      as.vpmovmskb(bits.r32(), ymm1);
    } else {
      as.movdqu(xmm1, xmmword_ptr(kPointer, start + at));
      as.emit(ForWidth(kSseCompare, width), xmm1, xmm0);
      as.pmovmskb(bits.r32(), xmm1);
    }
    if (at == 0) continue;
    as.shl(bits, at);
    as.or_(kScratch, bits);
  }
}

}  // namespace

void EncodeVectorScan(Operands& operands, const lir::Instruction& scan) {
  Assembler& as = operands.as();
  const Assembly& assembly = operands.assembly();
  const CellWidth width = operands.width();
  const ScanWindow window = *ScanWindow::For(width, scan.c().number, assembly.vectors);
  const Gp& mask = kValueRegisters.front();
  const Label top = assembly.code.NewLabel();
  Broadcast(operands, scan.b().number);
  as.mov(mask, window.mask);
  as.sub(kPointer, window.advance);
  assembly.code.AlignCode(16);
  assembly.code.Bind(top);
  as.add(kPointer, window.advance);
  // The check covers the window's far end too.
  const int64_t first = int64_t{scan.a().number} + window.start / width.bytes();
  assembly.Bytes(first + ScanWindow::kBytes);
  MatchWindow(operands, assembly.Bytes(first));
  as.and_(kScratch, mask);
  as.jz(top);

  // bsf and bsr are slow on AMD. A CPU counts as having AVX2 only with BMI1 and LZCNT.
  const bool counts_zeros = assembly.vectors >= Vectors::kAvx2;
  if (window.advance > 0) {
    as.emit(counts_zeros ? Inst::kIdTzcnt : Inst::kIdBsf, kScratch, kScratch);
  } else if (counts_zeros) {
    as.lzcnt(kScratch, kScratch);
    as.xor_(kScratch.r32(), 63);
  } else {
    as.bsr(kScratch, kScratch);
  }
  as.lea(kPointer, ptr(kPointer, kScratch, std::countr_zero(unsigned(window.unit)), window.start));
}

void EncodeSweep(Operands& operands, const lir::Instruction& instruction) {
  constexpr int32_t kVectorBytes = 32;
  Assembler& as = operands.as();
  const Assembly& assembly = operands.assembly();
  const lir::Sweep& sweep = assembly.function.sweeps[instruction.b().number];
  const CellWidth width = operands.width();
  const int32_t behind = sweep.stride > 0 ? 0 : kVectorBytes / width.bytes() - 1;
  const Mem vector = ymmword_ptr(kPointer, assembly.Bytes(instruction.a().number - behind));
  AvxBroadcast(as, ymm0, 0);
  AvxBroadcast(as, ymm2, sweep.tested);
  AvxBroadcast(as, ymm3, sweep.amounts);

  const Label advance = assembly.code.NewLabel();
  const Label test = assembly.code.NewLabel();
  as.short_().jmp(test);
  assembly.code.Bind(advance);
  as.emit(ForWidth(kAvxAdd, width), ymm1, ymm3, vector);
  as.vmovdqu(vector, ymm1);
  as.add(kPointer, sweep.stride > 0 ? kVectorBytes : -kVectorBytes);
  assembly.code.Bind(test);
  as.emit(ForWidth(kAvxCompare, width), ymm1, ymm0, vector);
  as.vptest(ymm1, ymm2);
  as.jz(advance);
}

}  // namespace bfbench::jit::x86
