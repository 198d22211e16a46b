// Promotion within a block: writes instructions out with cached cells replaced by their contents.
#pragma once

#include <span>

#include "backends/jit/lower/cell_cache.h"
#include "backends/jit/lower/outlook.h"

namespace bfbench::jit {

class BlockWriter {
 public:
  // Writes to blocks of `function`, with at most `max_values` cells in values at a time.
  BlockWriter(lir::Function& function, int max_values)
      : function_(function), max_values_(max_values) {}

  // Goes on at the end of `block`, which has no terminator.
  void Resume(lir::BlockId block, CellCache cache);

  lir::BlockId block() const { return block_; }
  const CellCache& cache() const { return cache_; }

  // Writes all of `source` but its terminator, and gives that with its operand replaced.
  // `wanted_lag`, if there is one, is set before the terminator.
  lir::Instruction Rewrite(const lir::Block& source, Outlook outlook,
                           std::optional<int32_t> wanted_lag);

  // Makes the stores that are due and forgets what has no use, given what lies ahead.
  void Settle(std::span<const Prospect> prospects);

  void Store(int32_t offset, lir::Operand content);
  lir::Operand Load(int32_t offset);
  void SetLag(int32_t lag);
  void Append(const lir::Instruction& instruction);

 private:
  // What the outlook says just after an instruction.
  struct Advice {
    std::array<bool, 3> keeps_operand;
    bool keeps_result;
    bool store_can_wait;
    bool is_dead;
  };

  void Advise(const lir::Block& source, Outlook& outlook);
  void Rewrite(lir::Instruction instruction, const Advice& advice);
  void ReplaceOperands(lir::Instruction& instruction, const Advice& advice);
  void Assign(lir::Instruction instruction, const Advice& advice);
  lir::Operand Define(lir::Instruction instruction);
  void MakeRoom();
  template <typename Predicate>
  void EvictIf(Predicate unwanted);

  lir::Function& function_;
  int max_values_;
  lir::BlockId block_ = lir::kNoBlock;
  CellCache cache_;
  int32_t origin_ = lir::kNoOrigin;
  std::vector<Advice> advice_;        // For each instruction of the source block.
  std::vector<lir::Operand> values_;  // What each value of the source block has become.
};

}  // namespace bfbench::jit
