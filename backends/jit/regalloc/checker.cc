// Runs the allocated code on symbols: each register and slot holds the name of a value instead of a
// number. Every operand must then hold the value that the original names there, and every edge must
// leave each argument where its target's parameter is. A block assumes only its parameters, so by
// induction that holds along every path.
#include "backends/jit/regalloc/checker.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "backends/jit/lir/order.h"
#include "backends/jit/lir/printer.h"

namespace bfbench::jit {
namespace {

using namespace lir;  // NOLINT(google-build-using-namespace): this file is written in the LIR.

class SymbolicMachine {
 public:
  SymbolicMachine(int register_count, int slot_count)
      : register_count_(register_count), slot_count_(slot_count) {}

  // An operand that is not a place stands for itself. A place that was never written gives none.
  Operand Read(Operand operand) const {
    if (!operand.is_register() && !operand.is_slot())
      return operand.is_value() ? Operand() : operand;
    const auto* found = std::ranges::find(contents_, operand, &Content::place);
    return found == contents_.end() ? Operand() : found->symbol;
  }

  // False if there is no such place.
  bool Write(Operand place, Operand symbol) {
    ForgetIf([&](Operand held) { return held == place; });
    contents_.push_back({place, symbol});
    const int count = place.is_register() ? register_count_ : place.is_slot() ? slot_count_ : 0;
    return place == kSpareRegister || (place.number >= 0 && place.number < count);
  }

  // Runs the transfers at the start of `code`, and takes them off it.
  bool Transfer(std::span<const Instruction>& code) {
    for (; !code.empty() && code.front().opcode == Opcode::kTransfer; code = code.subspan(1)) {
      if (!Write(code.front().result, Read(code.front().a()))) return false;
    }
    // Targets use the spare register as scratch in every other instruction.
    ForgetIf([](Operand place) { return place == kSpareRegister; });
    return !code.empty();
  }

  bool Run(const Instruction& original, const Instruction& allocated) {
    if (allocated.opcode != original.opcode) return false;
    for (size_t which = 0; which < original.operands.size(); ++which) {
      if (Read(allocated.operands[which]) != original.operands[which]) return false;
    }
    if (ClobbersRegisters(original.opcode))
      ForgetIf([](Operand place) { return place.is_register(); });
    if (!original.result.is_value()) return allocated.result == original.result;
    return Write(allocated.result, original.result);
  }

 private:
  struct Content {
    Operand place;
    Operand symbol;
  };

  template <typename Predicate>
  void ForgetIf(Predicate unwanted) {
    const auto is_unwanted = [&](const Content& content) { return unwanted(content.place); };
    contents_.erase(std::remove_if(contents_.begin(), contents_.end(), is_unwanted),
                    contents_.end());
  }

  int register_count_;
  int slot_count_;
  absl::InlinedVector<Content, 16> contents_;
};

bool KeepsArguments(const Function& original, const Function& allocated, const Edge& edge,
                    BlockId target, SymbolicMachine machine) {
  if (target >= std::ssize(original.blocks)) {
    const Block& added = allocated.blocks[target];
    std::span<const Instruction> code = added.code;
    if (!machine.Transfer(code) || code.front().opcode != Opcode::kJump) return false;
    target = added.edges.front().target;
  }
  return target == edge.target &&
         std::ranges::equal(allocated.blocks[target].parameters, edge.arguments, {},
                            [&](Operand place) { return machine.Read(place); });
}

// What is wrong, or nothing.
std::string FaultIn(const Function& original, const Function& allocated, BlockId id,
                    SymbolicMachine machine) {
  const Block& before = original.blocks[id];
  const Block& after = allocated.blocks[id];
  if (after.parameters.size() != before.parameters.size() ||
      after.edges.size() != before.edges.size()) {
    return "its parameters or edges have changed";
  }
  for (size_t index = 0; index < before.parameters.size(); ++index) {
    if (!machine.Write(after.parameters[index], before.parameters[index])) {
      return "a parameter has no place";
    }
  }
  std::span<const Instruction> code = after.code;
  for (const Instruction& instruction : before.code) {
    if (!machine.Transfer(code) || !machine.Run(instruction, code.front())) {
      return absl::StrCat("`", Describe(instruction), "` does not get its operands");
    }
    code = code.subspan(1);
  }
  for (size_t index = 0; index < before.edges.size(); ++index) {
    const Edge& edge = before.edges[index];
    if (after.edges[index].value != edge.value ||
        !KeepsArguments(original, allocated, edge, after.edges[index].target, machine)) {
      return absl::StrCat("the edge to block ", edge.target, " loses an argument");
    }
  }
  return "";
}

}  // namespace

absl::Status CheckAllocation(const Function& original, const Function& allocated,
                             int register_count) {
  const ReversePostorder order(original);
  for (const BlockId id : order.blocks()) {
    const std::string fault =
        FaultIn(original, allocated, id, {register_count, allocated.slot_count});
    if (!fault.empty()) return absl::InternalError(absl::StrCat("block ", id, ": ", fault));
  }
  return absl::OkStatus();
}

}  // namespace bfbench::jit
