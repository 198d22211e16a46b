#include "backends/jit/regalloc/parallel_move.h"

#include <algorithm>

namespace bfbench::jit {

std::vector<lir::Instruction> SequenceMoves(std::span<const lir::Operand> targets,
                                            std::span<const lir::Operand> sources) {
  struct Move {
    lir::Operand to;
    lir::Operand from;
  };
  absl::InlinedVector<Move, 16> moves;
  for (size_t index = 0; index < targets.size(); ++index) {
    if (targets[index] != sources[index]) moves.push_back({targets[index], sources[index]});
  }

  std::vector<lir::Instruction> code;
  while (!moves.empty()) {
    const auto* ready = std::ranges::find_if(moves, [&](const Move& move) {
      return std::ranges::count(moves, move.to, &Move::from) == 0;
    });
    if (ready != moves.end()) {
      code.push_back({lir::Opcode::kTransfer, ready->to, {ready->from}});
      moves.erase(ready);
    } else {
      // Only cycles are left. Opening one lets all of its moves go before the next is opened.
      code.push_back({lir::Opcode::kTransfer, lir::kSpareRegister, {moves.front().from}});
      moves.front().from = lir::kSpareRegister;
    }
  }
  return code;
}

}  // namespace bfbench::jit
