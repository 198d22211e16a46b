// What each CPU's folder provides: the selection and encoding of instructions, and nothing else.
#pragma once

#include <memory>
#include <span>

#include "backends/backend.h"
#include "backends/jit/asmjit_api.h"
#include "backends/jit/lir/lir.h"

namespace bfbench::jit {

// What an encoder is given.
struct Assembly {
  CodeBuffer& code;
  const lir::Function& function;
  Vectors vectors;                // None if the function uses none.
  std::span<const Label> tables;  // Where each of the function's tables will be, in a row.

  // A displacement of that many cells. asmjit would cut an oversized one short without a word.
  int32_t Bytes(int64_t cells) const {
    const int64_t bytes = cells * function.width.bytes();
    if (!std::in_range<int32_t>(bytes)) code.Fail(absl::StatusCode::kInternal, "a cell is too far");
    return static_cast<int32_t>(bytes);
  }
};

// Encodes allocated code. Wherever the LIR allows a value, an operand may be a register, a slot, a
// cell or a constant, and a result may be in the same place as an operand.
class Encoder {
 public:
  virtual ~Encoder() = default;

  // The start of a function of the type NativeCode::Signature, which jumps to its last argument.
  virtual void Prologue() = 0;
  // The code that every exit ends in.
  virtual void Epilogue() = 0;

  // Any instruction but a jump, a switch, a spend or a plain scan.
  virtual void Encode(const lir::Instruction& instruction) = 0;

  virtual void Jump(const Label& target) = 0;
  // Jumps if whether `tested` holds `value` is as `when_equal` says.
  virtual void Branch(lir::Operand tested, int32_t value, bool when_equal, const Label& target) = 0;
  // Takes entry `tested - first` of a table of `size` 32-bit distances from the table's start.
  virtual void JumpThrough(const Label& table, lir::Operand tested, int32_t first, int32_t size,
                           const Label& otherwise) = 0;
  virtual void Spend(int32_t fuel, const Label& when_out) = 0;
};

struct Target {
  asmjit::Arch arch;
  int register_count;  // That are free to hold values.
  std::unique_ptr<Encoder> (*make_encoder)(const Assembly& assembly);
};

extern const Target kX86;
extern const Target kAArch64;

inline const Target& TargetFor(Cpu cpu) { return cpu == Cpu::kX86 ? kX86 : kAArch64; }

}  // namespace bfbench::jit
