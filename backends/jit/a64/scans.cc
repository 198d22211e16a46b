#include "backends/jit/a64/scans.h"

#include "backends/runtime/scan.h"

namespace bfbench::jit::a64 {
namespace {

// A vector register, divided into cells.
Vec Cells(const Vec& reg, CellWidth width) {
  switch (width.bits()) {
    case 8: return reg.b16();
    case 16: return reg.h8();
    case 32: return reg.s4();
    default: return reg.d2();
  }
}

void Broadcast(Assembler& as, const Vec& target, uint64_t word) {
  if (word != 0) as.mov(kScratch, word);
  as.dup(target.d2(), word == 0 ? Gp(xzr) : kScratch);
}

// Leaves in kScratch a bit for each byte of the window at kSpare, set where its cell equals those
// of v4. NEON cannot gather a bit from each byte. So each byte keeps its own bit from v5, and
// neighbours are added until eight have become one.
void MatchWindow(Assembler& as, CellWidth width) {
  as.ld1(v0.b16(), v1.b16(), v2.b16(), v3.b16(), ptr(kSpare));
  for (const Vec& part : {v0, v1, v2, v3}) {
    as.cmeq(Cells(part, width), Cells(part, width), Cells(v4, width));
    as.and_(part.b16(), part.b16(), v5.b16());
  }
  as.addp(v0.b16(), v0.b16(), v1.b16());
  as.addp(v2.b16(), v2.b16(), v3.b16());
  as.addp(v0.b16(), v0.b16(), v2.b16());
  as.addp(v0.b16(), v0.b16(), v0.b16());
  as.fmov(kScratch, d0);
}

}  // namespace

void EncodeVectorScan(Operands& operands, const lir::Instruction& scan) {
  Assembler& as = operands.as();
  const Assembly& assembly = operands.assembly();
  const CellWidth width = operands.width();
  const ScanWindow window = *ScanWindow::For(width, scan.c().number, assembly.vectors);
  const int64_t tested = assembly.Bytes(scan.a().number);
  const Label top = assembly.code.NewLabel();
  Broadcast(as, v4, width.Wrap(scan.b().number) * (~uint64_t{0} / width.max()));
  Broadcast(as, v5, kBitOfEachByte);
  as.mov(kThird, window.mask);
  operands.AddConstant(kSpare, kPointer, tested + window.start - window.advance);
  assembly.code.Bind(top);
  operands.AddConstant(kSpare, kSpare, window.advance);
  MatchWindow(as, width);
  as.and_(kScratch, kScratch, kThird);
  as.cbz(kScratch, top);

  // Zeros can be counted only from the top, which is the window's last byte.
  const bool goes_right = window.advance > 0;
  if (goes_right) as.rbit(kScratch, kScratch);
  as.clz(kScratch, kScratch);
  goes_right ? as.add(kSpare, kSpare, kScratch) : as.sub(kSpare, kSpare, kScratch);
  operands.AddConstant(kPointer, kSpare, (goes_right ? 0 : ScanWindow::kBytes - 1) - tested);
}

void EncodeSweep(Operands& operands, const lir::Instruction& instruction) {
  constexpr int32_t kVectorBytes = 16;
  Assembler& as = operands.as();
  const Assembly& assembly = operands.assembly();
  const lir::Sweep& sweep = assembly.function.sweeps[instruction.b().number];
  const CellWidth width = operands.width();
  const int32_t behind = sweep.stride > 0 ? 0 : kVectorBytes / width.bytes() - 1;
  const int64_t first = int64_t{instruction.a().number} - behind;
  Broadcast(as, v2, sweep.tested);
  Broadcast(as, v3, sweep.amounts);
  operands.LoadAddress(kSpare, first);

  const Label advance = assembly.code.NewLabel();
  const Label test = assembly.code.NewLabel();
  as.b(test);
  assembly.code.Bind(advance);
  as.add(Cells(v0, width), Cells(v0, width), Cells(v3, width));
  as.str(v0.q(), ptr_post(kSpare, sweep.stride > 0 ? kVectorBytes : -kVectorBytes));
  assembly.code.Bind(test);
  as.ldr(v0.q(), ptr(kSpare));
  as.cmeq(Cells(v1, width), Cells(v0, width), 0);
  as.and_(v1.b16(), v1.b16(), v2.b16());
  as.umaxp(v1.b16(), v1.b16(), v1.b16());
  as.fmov(kScratch, d1);
  as.cbz(kScratch, advance);
  operands.AddConstant(kPointer, kSpare, -int64_t{assembly.Bytes(first)});
}

}  // namespace bfbench::jit::a64
