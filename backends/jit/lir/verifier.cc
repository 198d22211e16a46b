#include "backends/jit/lir/verifier.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"
#include "backends/jit/lir/order.h"
#include "frontend/hash_map.h"

namespace bfbench::lir {
namespace {

// Each of these returns what is wrong, or null.

const char* FaultInValues(const Block& block) {
  std::vector<bool> is_defined(block.value_count);
  const auto define = [&](Operand operand) {
    if (operand.number < 0 || operand.number >= block.value_count || is_defined[operand.number]) {
      return false;
    }
    return (is_defined[operand.number] = true), operand.is_value();
  };
  const auto is_usable = [&](Operand operand) {
    return !operand.is_value() || (operand.number >= 0 && operand.number < block.value_count &&
                                   is_defined[operand.number]);
  };
  if (!std::ranges::all_of(block.parameters, define)) return "a parameter is not a new value";
  for (const Instruction& instruction : block.code) {
    if (!std::ranges::all_of(instruction.operands, is_usable)) return "a value is not yet defined";
    if (instruction.result.is_value() && !define(instruction.result)) {
      return "a result is not a new value";
    }
  }
  for (const Edge& edge : block.edges) {
    for (const Operand argument : edge.arguments) {
      if (!argument.is_constant() && !(argument.is_value() && is_usable(argument))) {
        return "an argument is neither a constant nor a defined value";
      }
    }
  }
  return nullptr;
}

const char* FaultInInstruction(const Function& function, const Instruction& instruction) {
  const bool has_result = instruction.result.is_value() || instruction.result.is_cell();
  if (has_result !=
      (instruction.opcode <= Opcode::kDiscard || instruction.opcode == Opcode::kRead)) {
    return "a result is missing or out of place";
  }
  const auto indexes = [&](size_t size) {
    return instruction.b().is_constant() && static_cast<size_t>(instruction.b().number) < size;
  };
  switch (instruction.opcode) {
    case Opcode::kAdd: return instruction.c().is_constant() ? nullptr : "a factor is not constant";
    case Opcode::kLookup: return indexes(function.tables.size()) ? nullptr : "no such table";
    case Opcode::kSweep: return indexes(function.sweeps.size()) ? nullptr : "no such sweep";
    default: return nullptr;
  }
}

const char* FaultInEdges(const Function& function, const Block& block) {
  const size_t count = block.edges.size();
  const Opcode opcode = block.terminator().opcode;
  if (opcode == Opcode::kSwitch ? count < 2
                                : count != (opcode == Opcode::kExit   ? 0U
                                            : opcode == Opcode::kJump ? 1U
                                                                      : 2U)) {
    return "the edges do not suit the terminator";
  }
  HashSet<int32_t> cases;
  for (const Edge& edge : block.edges) {
    if (edge.arguments.size() != function.blocks[edge.target].parameters.size()) {
      return "an edge's arguments do not match its target's parameters";
    }
    if (edge.value != function.width.Signed(edge.value)) return "a case is wider than a cell";
    if (&edge != &block.edges.back() && !cases.insert(edge.value).second) {
      return "two cases have one value";
    }
  }
  return nullptr;
}

const char* FaultIn(const Function& function, const Block& block) {
  const auto end = std::ranges::find_if(block.code, IsTerminator, &Instruction::opcode);
  if (block.code.end() - end != 1) return "it does not end in its only terminator";
  for (const Instruction& instruction : block.code) {
    if (const char* fault = FaultInInstruction(function, instruction)) return fault;
  }
  const char* fault = FaultInValues(block);
  return fault != nullptr ? fault : FaultInEdges(function, block);
}

absl::Status Blame(size_t block, const char* fault) {
  return absl::InternalError(absl::StrCat("block ", block, ": ", fault));
}

}  // namespace

absl::Status Verify(const Function& function) {
  for (size_t id = 0; id < function.blocks.size(); ++id) {
    for (const Edge& edge : function.blocks[id].edges) {
      if (static_cast<size_t>(edge.target) >= function.blocks.size()) {
        return Blame(id, "an edge leads to no block");
      }
    }
  }
  const ReversePostorder order(function);
  for (const BlockId id : order.blocks()) {
    if (const char* fault = FaultIn(function, function.blocks[id])) return Blame(id, fault);
  }
  const Predecessors predecessors(function, order);
  for (const BlockId entry : function.entries) {
    if (!predecessors.Of(entry).empty() || !function.blocks[entry].parameters.empty()) {
      return Blame(entry, "an entry has a predecessor or a parameter");
    }
  }
  return absl::OkStatus();
}

}  // namespace bfbench::lir
