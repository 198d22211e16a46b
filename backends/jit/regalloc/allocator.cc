// A linear scan of one block at a time. Values do not cross blocks, so there is no liveness
// analysis and time is linear in the size of the function.
//
// Blocks come in reverse postorder. A block's parameters take the places that its most frequent
// predecessor has left the arguments in, and the other edges transfer theirs there. When registers
// run out, the value whose last use is furthest away moves to a slot, and is used from there.
#include "backends/jit/regalloc/allocator.h"

#include <algorithm>
#include <bit>

#include "backends/jit/lir/order.h"
#include "backends/jit/regalloc/parallel_move.h"

namespace bfbench::jit {
namespace {

using namespace lir;  // NOLINT(google-build-using-namespace): this file is written in the LIR.

// The registers and slots, and which of them are taken.
class Places {
 public:
  explicit Places(int register_count)
      : all_registers_(static_cast<uint32_t>((uint64_t{1} << register_count) - 1)) {}

  int32_t slot_count() const { return static_cast<int32_t>(is_slot_taken_.size()); }
  uint32_t taken_registers() const { return all_registers_ & ~free_registers_; }

  void ReleaseAll() {
    free_registers_ = all_registers_;
    std::fill(is_slot_taken_.begin(), is_slot_taken_.end(), false);
  }

  bool IsFreeRegister(Operand place) const {
    return place.is_register() && (free_registers_ >> place.number & 1) != 0;
  }

  // None if all are taken.
  Operand FreeRegister() const {
    return free_registers_ == 0 ? Operand() : Register(std::countr_zero(free_registers_));
  }
  Operand FreeSlot() const {
    return Slot(
        static_cast<int32_t>(std::ranges::find(is_slot_taken_, false) - is_slot_taken_.begin()));
  }

  void Take(Operand place) {
    if (place.is_register()) {
      free_registers_ &= ~(1U << place.number);
      return;
    }
    if (place.number >= slot_count()) is_slot_taken_.resize(place.number + 1);
    is_slot_taken_[place.number] = true;
  }

  void Release(Operand place) {
    if (place.is_register()) free_registers_ |= 1U << place.number;
    if (place.is_slot()) is_slot_taken_[place.number] = false;
  }

 private:
  uint32_t all_registers_;
  uint32_t free_registers_ = all_registers_;
  std::vector<bool> is_slot_taken_;
};

class Allocator {
 public:
  Allocator(Function& function, int register_count)
      : function_(function), places_(register_count) {}

  void Run() && {
    for (const BlockId id : order_.blocks()) {
      FindLastUses(id);
      PlaceParameters(id);
      AllocateCode(function_.blocks[id]);
    }
    for (const BlockId id : order_.blocks()) {
      for (size_t edge = function_.blocks[id].edges.size(); edge-- > 0;) ResolveEdge(id, edge);
    }
    function_.slot_count = places_.slot_count();
  }

 private:
  struct Life {
    int32_t last_use = -1;  // The index of an instruction, or past them for an argument.
    Operand place;
    Operand wish;  // Where a loop's header wants it.
  };

  void FindLastUses(BlockId id) {
    const Block& block = function_.blocks[id];
    lives_.assign(block.value_count, {});
    int32_t index = 0;
    for (const Instruction& instruction : block.code) {
      for (const Operand operand : instruction.operands) {
        if (operand.is_value()) lives_[operand.number].last_use = index;
      }
      ++index;
    }
    for (const Edge& edge : block.edges) {
      for (const Operand argument : edge.arguments) {
        if (argument.is_value()) lives_[argument.number].last_use = index;
      }
    }
  }

  void PlaceParameters(BlockId id) {
    places_.ReleaseAll();
    Block& block = function_.blocks[id];
    if (!block.parameters.empty()) {
      const Incoming likeliest = std::ranges::max(predecessors_.Of(id), {}, [&](Incoming edge) {
        return order_.IsBackEdge(edge.from, id) ? -1 : FrequencyOf(function_, edge);
      });
      const std::vector<Operand>& arguments = EdgeOf(function_, likeliest).arguments;
      for (size_t index = 0; index < arguments.size(); ++index) {
        const Operand place = arguments[index];
        if (places_.IsFreeRegister(place)) Bind(block.parameters[index].number, place);
      }
    }
    for (Operand& parameter : block.parameters) {
      const int32_t value = parameter.number;
      if (lives_[value].place.is_none()) {
        const Operand free = places_.FreeRegister();
        Bind(value, free.is_none() ? places_.FreeSlot() : free);
      }
      parameter = lives_[value].place;
    }
    for (const Life& life : lives_) {
      if (life.last_use < 0) places_.Release(life.place);
    }

    for (const Edge& edge : block.edges) {
      if (!order_.IsBackEdge(id, edge.target)) continue;
      for (size_t index = 0; index < edge.arguments.size(); ++index) {
        if (!edge.arguments[index].is_value()) continue;
        lives_[edge.arguments[index].number].wish = function_.blocks[edge.target].parameters[index];
      }
    }
  }

  void AllocateCode(Block& block) {
    spills_.clear();
    index_ = 0;
    for (Instruction& instruction : block.code) {
      Allocate(instruction);
      ++index_;
    }
    for (Edge& edge : block.edges) {
      for (Operand& argument : edge.arguments) {
        if (argument.is_value()) argument = lives_[argument.number].place;
      }
    }
    if (spills_.empty()) return;

    std::vector<Instruction> code;
    code.reserve(block.code.size() + spills_.size());
    auto spill = spills_.begin();
    for (int32_t index = 0; index < std::ssize(block.code); ++index) {
      for (; spill != spills_.end() && spill->first == index; ++spill)
        code.push_back(spill->second);
      code.push_back(block.code[index]);
    }
    block.code = std::move(code);
  }

  // A spill is made before the instruction, so the slots of operands are released only after any.
  void Allocate(Instruction& instruction) {
    absl::InlinedVector<Operand, 3> dying;
    for (Operand& operand : instruction.operands) {
      if (!operand.is_value()) continue;
      const Life& life = lives_[operand.number];
      operand = life.place;
      if (life.last_use == index_) dying.push_back(operand);
    }
    for (const Operand place : dying) {
      if (place.is_register()) places_.Release(place);
    }
    if (ClobbersRegisters(instruction.opcode)) {
      while (places_.taken_registers() != 0) Spill(std::countr_zero(places_.taken_registers()));
    }

    if (instruction.result.is_value()) {
      const int32_t value = instruction.result.number;
      Bind(value, instruction.result = PlaceFor(lives_[value], dying));
      if (lives_[value].last_use < 0) places_.Release(instruction.result);
    }
    for (const Operand place : dying) {
      if (place.is_slot()) places_.Release(place);
    }
  }

  // An operand's register saves a copy on a CPU whose instructions overwrite an operand.
  Operand PlaceFor(const Life& life, std::span<const Operand> dying) {
    if (places_.IsFreeRegister(life.wish)) return life.wish;
    for (const Operand place : dying) {
      if (place.is_register()) return place;
    }
    if (const Operand free = places_.FreeRegister(); !free.is_none()) return free;

    int victim = -1;
    int32_t furthest = life.last_use;
    for (uint32_t taken = places_.taken_registers(); taken != 0; taken &= taken - 1) {
      const int number = std::countr_zero(taken);
      if (lives_[holders_[number]].last_use <= furthest) continue;
      furthest = lives_[holders_[number]].last_use;
      victim = number;
    }
    if (victim < 0) return places_.FreeSlot();
    Spill(victim);
    return Register(victim);
  }

  void Spill(int number) {
    const Operand slot = places_.FreeSlot();
    spills_.emplace_back(index_, Instruction{Opcode::kTransfer, slot, {Register(number)}});
    places_.Release(Register(number));
    Bind(holders_[number], slot);
  }

  void Bind(int32_t value, Operand place) {
    places_.Take(place);
    lives_[value].place = place;
    if (place.is_register()) holders_[place.number] = value;
  }

  void ResolveEdge(BlockId from, size_t index) {
    Edge& edge = function_.blocks[from].edges[index];
    if (edge.arguments.empty()) return;
    std::vector<Instruction> code =
        SequenceMoves(function_.blocks[edge.target].parameters, edge.arguments);
    edge.arguments.clear();
    if (code.empty()) return;

    Block& block = function_.blocks[from];
    if (block.edges.size() == 1 || MayGoBeforeTest(from, index, code)) {
      block.code.insert(block.code.end() - 1, code.begin(), code.end());
      return;
    }
    code.push_back({Opcode::kJump});
    Block transfers = {.code = std::move(code),
                       .edges = {{edge.target}},
                       .frequency = block.frequency * edge.odds};
    edge.target = static_cast<BlockId>(function_.blocks.size());
    function_.Add(std::move(transfers));
  }

  // A loop that makes its transfers before its test needs no jump besides that. The way out has not
  // been resolved yet, so its arguments are still there to be looked at.
  bool MayGoBeforeTest(BlockId from, size_t index, std::span<const Instruction> transfers) const {
    const Block& block = function_.blocks[from];
    if (block.edges.size() != 2 || index != 1 || !order_.IsBackEdge(from, block.edges[1].target)) {
      return false;
    }
    return std::ranges::none_of(transfers, [&](const Instruction& transfer) {
      return transfer.result == block.terminator().a() ||
             std::ranges::count(block.edges[0].arguments, transfer.result) > 0;
    });
  }

  Function& function_;
  const ReversePostorder order_{function_};
  const Predecessors predecessors_{function_, order_};
  Places places_;

  // Of the block in hand.
  std::vector<Life> lives_;
  std::array<int32_t, kMaxRegisters> holders_ = {};      // The value in each taken register.
  std::vector<std::pair<int32_t, Instruction>> spills_;  // Each goes before that instruction.
  int32_t index_ = 0;
};

}  // namespace

void AllocateRegisters(Function& function, int register_count) {
  Allocator(function, register_count).Run();
}

}  // namespace bfbench::jit
