#include "backends/jit/lower/outlook.h"

#include <algorithm>

namespace bfbench::jit {
namespace {

using lir::Opcode;

// Odds fade with each block, so that a use far ahead holds no register.
constexpr float kFadePerBlock = 0.97F;
constexpr float kNegligible = 0.1F;

}  // namespace

void Outlook::AddSuccessor(std::span<const Prospect> successor, float odds, bool is_first,
                           std::optional<int32_t> known) {
  const float weight = odds * kFadePerBlock;
  uint32_t dead_there = 0;
  const size_t earlier = size_;
  for (const Prospect& there : successor) {
    size_t index = 0;
    while (index < earlier && prospects_[index].offset != there.offset) ++index;
    if (index == earlier) {
      const bool is_dead = is_first && there.is_dead;
      const bool matters =
          is_dead || weight * std::max(there.read, there.overwritten) >= kNegligible;
      if (!matters || size_ == kCapacity) continue;
      prospects_[index = size_++] = {there.offset, 0, 0, is_dead};
    }
    if (there.offset != known) prospects_[index].read += weight * there.read;
    prospects_[index].overwritten += weight * there.overwritten;
    dead_there |= uint32_t{there.is_dead} << index;
  }
  for (size_t index = 0; index < earlier; ++index) {
    prospects_[index].is_dead &= (dead_there >> index & 1) != 0;
  }
}

bool Outlook::StepBack(const lir::Instruction& instruction) {
  if (instruction.opcode == Opcode::kMove) {
    for (Prospect& prospect : std::span(prospects_).first(size_)) {
      prospect.offset += instruction.a().number;
    }
    return true;
  }
  if (NeedsWholeTape(instruction.opcode) || ClobbersRegisters(instruction.opcode)) size_ = 0;
  if (instruction.result.is_cell()) {
    Prospect& stored = Renew(instruction.result.number);
    if (std::exchange(stored, {stored.offset, 0, 1, true}).is_dead) return false;
  }
  for (const lir::Operand operand : instruction.operands) {
    if (!operand.is_cell()) continue;
    Prospect& read = Renew(operand.number);
    read.read = 1;
    read.is_dead = false;
  }
  return true;
}

// A loop that never ends has to make such a store, or it would not meet the tape's limit.
void Outlook::KeepFarStores(const lir::Block& header) {
  for (Prospect& prospect : std::span(prospects_).first(size_)) {
    prospect.is_dead &= IsNearAnchor(header, prospect.offset);
  }
}

// Makes the cell's prospect the soonest, at the cost of the furthest if there is no room.
Prospect& Outlook::Renew(int32_t offset) {
  size_t index = size_;
  while (index > 0 && prospects_[index - 1].offset != offset) --index;
  if (index == 0 && size_ < kCapacity) return prospects_[size_++] = Prospect::None(offset);
  const Prospect renewed = index > 0 ? prospects_[--index] : Prospect::None(offset);
  std::copy(prospects_.begin() + index + 1, prospects_.begin() + size_, prospects_.begin() + index);
  return prospects_[size_ - 1] = renewed;
}

// The first round sees nothing along back edges, and the second sees one trip. Both start from
// cells being live, so stopping short of a fixed point errs on the safe side.
Outlooks::Outlooks(const lir::Function& function, const lir::ReversePostorder& order)
    : function_(function), ranges_(function.blocks.size()) {
  prospects_.reserve(4 * order.blocks().size());
  std::vector<bool> sees_back_edge(function.blocks.size());
  for (int round = 0; round < 2; ++round) {
    for (auto id = order.blocks().rbegin(); id != order.blocks().rend(); ++id) {
      const lir::Block& block = function.blocks[*id];
      if (round == 1 && !sees_back_edge[*id]) continue;
      bool sees = std::ranges::any_of(block.edges, [&](const lir::Edge& edge) {
        return sees_back_edge[edge.target] || order.IsBackEdge(*id, edge.target);
      });
      Outlook outlook = AtEndOf(*id);
      for (auto instruction = block.code.rbegin(); instruction != block.code.rend();
           ++instruction) {
        outlook.StepBack(*instruction);
        sees &= !NeedsWholeTape(instruction->opcode);
      }
      sees_back_edge[*id] = sees;
      if (order.IsHeader(*id)) outlook.KeepFarStores(block);
      ranges_[*id] = {prospects_.size(), outlook.prospects().size()};
      prospects_.insert(prospects_.end(), outlook.prospects().begin(), outlook.prospects().end());
    }
  }
}

Outlook Outlooks::AtEndOf(lir::BlockId id) const {
  const lir::Block& block = function_.blocks[id];
  const lir::Operand tested = block.terminator().a();
  Outlook outlook;
  for (auto edge = block.edges.rbegin(); edge != block.edges.rend(); ++edge) {
    const bool is_first = edge == block.edges.rbegin();
    outlook.AddSuccessor(
        AtStartOf(edge->target), edge->odds, is_first,
        tested.is_cell() && !is_first ? std::optional(tested.number) : std::nullopt);
  }
  return outlook;
}

}  // namespace bfbench::jit
