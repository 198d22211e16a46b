// The residual code of a trace: what is left to do at run time once all that is known has been
// worked out.
#pragma once

#include <span>
#include <vector>

#include "backends/specializer/abstract_tape.h"
#include "frontend/ir.h"

namespace bfbench::specializer {

// The code stores nothing until it ends, so a cell in a term means the same all through it.
class Residual {
 public:
  Residual(AbstractTape& tape, std::vector<ByteTable>& tables) : tape_(tape), tables_(tables) {}

  void Clear() { block_.code.clear(), block_.value_count = 0; }
  size_t size() const { return block_.code.size(); }
  void Truncate(size_t size) { block_.code.resize(size); }

  // New instructions come from this op.
  void SetOrigin(int32_t origin) { origin_ = origin; }

  // a + b * factor
  Term Sum(const Term& a, const Term& b, uint64_t factor);

  // For the opcodes from kProduct to kSelect.
  Term Compute(lir::Opcode opcode, const std::array<Term, 3>& terms);

  // A value that nothing defines, for code that is going to be truncated.
  lir::Operand NewSymbol() { return block_.NewValue(); }
  int32_t value_count() const { return block_.value_count; }
  const lir::Instruction* DefinitionOf(lir::Operand value) const;

  // Each changes the abstract tape as its op would the real one.
  void Update(const Program& program, const Op& op, int64_t pointer);
  void Read(int64_t address);
  void Write(int64_t address);

  // Ends the code by putting the terms of `stored` on the real tape. It has no terminator.
  const lir::Block& Finish(std::span<AbstractCell* const> stored);

 private:
  lir::Operand Emit(lir::Opcode opcode, lir::Operand a, lir::Operand b = {}, lir::Operand c = {});
  lir::Operand Number(uint64_t value);
  lir::Operand OperandFor(const Term& term);
  Term Run(const lir::Instruction& instruction, const std::array<Term, 3>& terms);

  AbstractTape& tape_;
  std::vector<ByteTable>& tables_;
  lir::Block block_;
  lir::Block update_;  // Kept only for its memory.
  int32_t origin_ = lir::kNoOrigin;
};

}  // namespace bfbench::specializer
