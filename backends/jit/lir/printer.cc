#include "backends/jit/lir/printer.h"

#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "backends/jit/lir/order.h"

namespace bfbench::lir {
namespace {

constexpr std::array kOpcodeNames = {
#define BFBENCH_LIR_OPCODE(name, text) text,
    BFBENCH_LIR_OPCODES(BFBENCH_LIR_OPCODE)
#undef BFBENCH_LIR_OPCODE
};

std::string Describe(Operand operand) {
  switch (operand.kind) {
    case Operand::Kind::kNone: return "";
    case Operand::Kind::kConstant: return absl::StrCat(operand.number);
    case Operand::Kind::kCell: return absl::StrCat("[", operand.number, "]");
    case Operand::Kind::kAddress: return absl::StrCat("&[", operand.number, "]");
    case Operand::Kind::kValue: return absl::StrCat("v", operand.number);
    case Operand::Kind::kSlot: return absl::StrCat("s", operand.number);
    default: return operand == kSpareRegister ? "spare" : absl::StrCat("r", operand.number);
  }
}

std::string List(std::span<const Operand> operands) {
  std::string list;
  for (const Operand operand : operands) {
    if (!operand.is_none()) absl::StrAppend(&list, list.empty() ? "" : ", ", Describe(operand));
  }
  return list;
}

std::string Name(BlockId block, std::span<const Operand> operands) {
  return operands.empty() ? absl::StrCat("b", block)
                          : absl::StrCat("b", block, "(", List(operands), ")");
}

std::string Targets(const Block& block) {
  std::string text;
  for (const Edge& edge : block.edges) {
    if (&edge == &block.edges.back()) {
      text += block.edges.size() == 1 ? " " : ", else ";
    } else if (block.terminator().opcode == Opcode::kSpend) {
      text += ", if out ";
    } else {
      absl::StrAppend(&text, ", if ", edge.value, " ");
    }
    text += Name(edge.target, edge.arguments);
  }
  return text;
}

}  // namespace

std::string Describe(const Instruction& instruction) {
  const std::string operands = List(instruction.operands);
  const std::string result = Describe(instruction.result);
  if (instruction.opcode == Opcode::kCopy) return absl::StrCat(result, " = ", operands);
  return absl::StrCat(result, result.empty() ? "" : " = ",
                      kOpcodeNames[static_cast<int>(instruction.opcode)],
                      operands.empty() ? "" : " ", operands);
}

std::string Print(const Function& function,
                  absl::FunctionRef<std::string(int32_t origin)> place_of) {
  std::string text;
  const ReversePostorder order(function);
  for (const BlockId id : order.blocks()) {
    const Block& block = function.blocks[id];
    absl::StrAppend(&text, Name(id, block.parameters), ":\n");
    for (const Instruction& instruction : block.code) {
      absl::StrAppend(&text, place_of(instruction.origin), "  ", Describe(instruction),
                      IsTerminator(instruction.opcode) ? Targets(block) : "", "\n");
    }
  }
  return text;
}

std::string Print(const Function& function) {
  return Print(function, [](int32_t /*origin*/) { return ""; });
}

}  // namespace bfbench::lir
