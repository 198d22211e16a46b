// Functions of the LIR for tests to work on, and questions to ask of them.
#pragma once

#include <array>

#include "absl/functional/function_ref.h"
#include "backends/jit/lir/lir.h"
#include "harness/fuzz/generate/dice.h"
#include "tests/backends/jit/runs.h"

namespace bfbench::lir {

using fuzz::Dice;

inline constexpr std::array kWidths = {CellWidth(8), CellWidth(16), CellWidth(32), CellWidth(64)};

inline Instruction Copy(Operand result, Operand source) {
  return {Opcode::kCopy, result, {source}};
}
inline Instruction Add(Operand result, Operand a, Operand b, int32_t factor = 1) {
  return {Opcode::kAdd, result, {a, b, Constant(factor)}};
}
inline Instruction Move(int32_t cells) { return {Opcode::kMove, {}, {Constant(cells)}}; }
inline Instruction Write(Operand source) { return {Opcode::kWrite, {}, {source}}; }
inline Instruction Jump() { return {Opcode::kJump}; }
inline Instruction Switch(Operand tested) { return {Opcode::kSwitch, {}, {tested}}; }
inline Instruction Spend(int32_t fuel) { return {Opcode::kSpend, {}, {Constant(fuel)}}; }
inline Instruction Exit(int32_t number = 0, int32_t offset = 0) {
  return {Opcode::kExit, {}, {Address(offset), Constant(number)}};
}

// The first block is the entry.
inline Function Graph(std::vector<Block> blocks, CellWidth width = CellWidth(8)) {
  return {.width = width, .blocks = std::move(blocks), .entries = {0}};
}

// These look only at the blocks that can be reached.
int Count(const Function& function, absl::FunctionRef<bool(const Instruction&)> counts);
int Count(const Function& function, Opcode opcode);
int LoadsOf(const Function& function, int32_t offset);
int StoresTo(const Function& function, int32_t offset);

// The same function with only the blocks that lie on a cycle left whole.
Function OnlyLoops(Function function);

// Often near a power of two, where encodings and carries change.
uint64_t AnyNumber(Dice& dice, CellWidth width);
Operand AnyConstant(Dice& dice, CellWidth width);

// Each opcode from kCopy to kLookup that suits the width.
std::vector<Opcode> ArithmeticFor(CellWidth width);
// `operand` gives each operand that need not be a constant. A lookup is in the first two tables.
Instruction AnyInstruction(Dice& dice, CellWidth width, Opcode opcode, Operand result,
                           absl::FunctionRef<Operand()> operand);
std::vector<ByteTable> AnyTables(Dice& dice);

// A graph that is ready for promotion and always ends. It has several entries, switches of many
// cases, and loops that can be entered in the middle, which no Brainfuck program lowers to.
Function AnyGraph(Dice& dice);
Start AnyStart(Dice& dice, const Function& function);

}  // namespace bfbench::lir
