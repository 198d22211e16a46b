// Where things are in AArch64 code, and how the LIR's operands get into and out of registers.
#pragma once

#include <asmjit/arm/a64assembler.h>

#include <array>

#include "backends/jit/target.h"

namespace bfbench::jit::a64 {

using namespace asmjit::a64;  // NOLINT(google-build-using-namespace): the register names.

// Registers by role. Calls preserve the first five.
inline constexpr Gp kPointer = x19;
inline constexpr Gp kBookmark = x20;
inline constexpr Gp kMachine = x21;
inline constexpr Gp kFuel = x22;    // Its address.
inline constexpr Gp kTables = x23;  // The address of the first.
inline constexpr Gp kScratch = x16;
inline constexpr Gp kSpare = x17;  // The second scratch register.
inline constexpr Gp kThird = x15;
// For a displacement or constant that does not fit its instruction. Only Operands uses it.
inline constexpr Gp kOversize = x30;

// x18 belongs to the platform, and x29 to profilers.
inline constexpr std::array<Gp, 20> kValueRegisters = {
    x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x24, x25, x26, x27, x28};

// A register has a cell in its low bits and anything above them. There are no narrow registers, so
// compares and divisions first extend their operands with zeros.
class Operands {
 public:
  explicit Operands(const Assembly& assembly) : assembly_(assembly) { assembly.code.Attach(as_); }

  Assembler& as() { return as_; }
  const Assembly& assembly() const { return assembly_; }
  CellWidth width() const { return assembly_.function.width; }

  // The half or the whole of a register, whichever holds a cell. What takes a register below takes
  // either, and what gives one gives this.
  Gp Sized(const Gp& reg) const { return width().bits() == 64 ? Gp(reg.x()) : Gp(reg.w()); }

  // The operand's own register, or else `scratch`.
  Gp RegisterOr(lir::Operand operand, const Gp& scratch) const;

  // None of these changes the flags.
  void Load(const Gp& target, lir::Operand operand);
  // The next three give a register that must not be changed, unless it is `scratch`.
  Gp InRegister(lir::Operand operand, const Gp& scratch);
  // May give the zero register, which an instruction with an immediate would take for sp.
  Gp InRegisterOrZero(lir::Operand operand, const Gp& scratch);
  // Zeros fill the rest of the sized register. Above that, only `scratch` is sure to have them.
  Gp ZeroExtended(lir::Operand operand, const Gp& scratch);
  void Store(lir::Operand result, const Gp& source);
  void Copy(lir::Operand result, lir::Operand source);
  // In the size of `target`.
  void AddConstant(const Gp& target, const Gp& source, int64_t amount);
  void LoadAddress(const Gp& target, int64_t cell);

  // Sets the flags by `left - right`, in the size of `left`.
  void CompareWithConstant(const Gp& left, int64_t right);
  // Sets the zero flag if the operand holds `value`. May use kScratch.
  void Compare(lir::Operand operand, int32_t value);

  // What a constant operand is in a zero-extended register.
  int64_t Extended(int32_t constant) const {
    return width().bits() < 32 ? static_cast<int64_t>(width().Wrap(constant)) : constant;
  }

 private:
  // For a cell or a slot. May first emit code, and is good for the next instruction only.
  Mem At(lir::Operand operand);

  Assembly assembly_;
  Assembler as_;
};

}  // namespace bfbench::jit::a64
