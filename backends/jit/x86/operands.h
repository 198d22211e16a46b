// Where things are in x86-64 code, and how the LIR's operands get into and out of registers.
#pragma once

#include <asmjit/x86.h>

#include <array>

#include "backends/jit/target.h"

namespace bfbench::jit::x86 {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): the register names.

// Registers by role.
inline constexpr Gp kPointer = rbx;
inline constexpr Gp kBookmark = r13;
inline constexpr Gp kZero = r14;  // A compare with a register fuses with its jump.
inline constexpr Gp kScratch = rax;
inline constexpr Gp kSpare = rdx;  // The second scratch register.

// Those with the shortest encodings first.
inline constexpr std::array<Gp, 10> kValueRegisters = {rcx, rsi, rdi, rbp, r8,
                                                       r9,  r10, r11, r12, r15};

// The frame, from the stack pointer up.
inline constexpr int32_t kMachineOffset = 0;
inline constexpr int32_t kFuelOffset = 8;
inline constexpr int32_t kSlotsOffset = 16;

// A register has a cell in its low bits and anything above them. So compares and stores go through
// Narrow, while arithmetic uses Wide and avoids partial writes.
class Operands {
 public:
  explicit Operands(const Assembly& assembly) : assembly_(assembly) { assembly.code.Attach(as_); }

  Assembler& as() { return as_; }
  const Assembly& assembly() const { return assembly_; }
  CellWidth width() const { return assembly_.function.width; }

  Gp Narrow(const Gp& reg) const;
  Gp Wide(const Gp& reg) const { return width().bits() == 64 ? Gp(reg.r64()) : Gp(reg.r32()); }

  // For a cell, an address or a slot.
  Mem At(lir::Operand operand) const;

  // The operand's own register, or else `scratch`.
  static Gp RegisterOr(lir::Operand operand, const Gp& scratch);

  // None of these changes the flags.
  void Load(const Gp& target, lir::Operand operand);
  // Gives a register that holds the operand and must not be changed, unless it is `scratch`.
  Gp InRegister(lir::Operand operand, const Gp& scratch);
  void LoadZeroExtended(const Gp& target, lir::Operand operand);
  void Store(lir::Operand result, const Gp& source);
  void Copy(lir::Operand result, lir::Operand source);

  // Sets the zero flag if the operand holds `value`. May use kScratch.
  void Compare(lir::Operand operand, int32_t value);

 private:
  Assembly assembly_;
  Assembler as_;
};

}  // namespace bfbench::jit::x86
