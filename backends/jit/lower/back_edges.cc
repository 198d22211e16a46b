#include "backends/jit/lower/back_edges.h"

namespace bfbench::jit {

CellCache CellsUsedBefore(const lir::Function& function, const lir::Predecessors& predecessors,
                          lir::Incoming edge) {
  // What was used further back has left the cache by the time of the edge.
  constexpr int kMaxInstructions = 96;
  CellCache used;
  int32_t moved = 0;
  int seen = 0;
  for (lir::BlockId id = edge.from;; id = predecessors.Of(id).front().from) {
    const std::vector<lir::Instruction>& code = function.blocks[id].code;
    for (auto instruction = code.rbegin(); instruction != code.rend(); ++instruction) {
      const lir::Opcode opcode = instruction->opcode;
      if (++seen > kMaxInstructions || NeedsWholeTape(opcode) || ClobbersRegisters(opcode)) {
        return used;
      }
      if (opcode == lir::Opcode::kMove) moved += instruction->a().number;
      if (instruction->result.is_cell()) {
        const int32_t offset = instruction->result.number - moved;
        const bool is_constant = opcode == lir::Opcode::kCopy && instruction->a().is_constant();
        if (const CachedCell* later = used.Find(offset); later == nullptr || !later->is_dirty) {
          used.Remember({offset, is_constant ? instruction->a() : lir::Operand(), true});
        }
      }
      for (const lir::Operand operand : instruction->operands) {
        if (operand.is_cell() && used.Find(operand.number - moved) == nullptr) {
          used.cells.push_back({operand.number - moved});
        }
      }
    }
    if (predecessors.Of(id).size() != 1) return used;
  }
}

}  // namespace bfbench::jit
