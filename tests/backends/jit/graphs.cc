#include "tests/backends/jit/graphs.h"

#include <algorithm>

#include "backends/jit/lir/arithmetic.h"
#include "backends/jit/lir/order.h"

namespace bfbench::lir {
namespace {

// More than any CPU has registers.
constexpr int kMostCells = 28;

class GraphMaker {
 public:
  explicit GraphMaker(Dice& dice) : dice_(dice) {}

  Function Make() && {
    function_.tables = AnyTables(dice_);
    function_.blocks.resize(block_count_);
    for (BlockId id = 0; id < block_count_; ++id) {
      Block block = {.frequency = dice_.Among({0.01F, 1.0F, 1.0F, 50.0F})};
      for (int left = dice_.Below(dice_.Among({3, 8, 30})); left > 0; --left) Extend(block);
      End(id, block);
      function_.blocks[id] = std::move(block);
    }
    for (int left = dice_.Between(1, 3); left > 0; --left) {
      const BlockId first = function_.entries.empty() ? 0 : dice_.Below(block_count_);
      function_.entries.push_back(
          function_.Add({.code = {{Opcode::kMark, {}, {Address(0)}}, Jump()}, .edges = {{first}}}));
    }
    return std::move(function_);
  }

 private:
  Operand AnyCell() { return Cell(dice_.Below(cell_count_)); }
  Operand SmallConstant() { return Constant(dice_.Between(-1, 3)); }
  Operand AnyOperand(const Block& block) {
    if (block.value_count > 0 && dice_.OneIn(4)) return Value(dice_.Below(block.value_count));
    return dice_.OneIn(5) ? SmallConstant() : AnyCell();
  }

  void Extend(Block& block) {
    const Operand cell = AnyCell();
    const Operand address = Address(cell.number);
    switch (dice_.Below(40)) {
      case 0:
      case 1: return block.code.push_back(Move(dice_.Between(-2, 2)));
      case 2: return block.code.push_back(Write(AnyOperand(block)));
      case 3: return block.code.push_back({Opcode::kRead, cell, {cell}});
      case 4:
        return block.code.push_back(
            {Opcode::kScan, {}, {address, Constant(0), Constant(dice_.EitherSign(2))}});
      case 5:
        return block.code.push_back(
            {Opcode::kRetrace, {}, {address, SmallConstant(), Constant(dice_.EitherSign(1))}});
      default: break;
    }
    if (dice_.OneIn(4)) return block.code.push_back(Copy(cell, SmallConstant()));
    if (dice_.OneIn(3)) return block.code.push_back(Add(cell, cell, SmallConstant()));
    Instruction instruction =
        AnyInstruction(dice_, function_.width, dice_.Among(ArithmeticFor(function_.width)), cell,
                       [&] { return AnyOperand(block); });
    if (dice_.OneIn(3)) instruction.result = block.NewValue();
    block.code.push_back(instruction);
  }

  void End(BlockId id, Block& block) {
    if (dice_.OneIn(12)) return block.code.push_back(Exit(id, AnyCell().number));
    const int cases = dice_.Among({0, 0, 1, 1, 1, 1, 2, 6});
    block.code.push_back(cases == 0 ? Jump() : Switch(AnyOperand(block)));
    const int32_t first_value = dice_.Among({0, 0, 0, 1, -1});
    for (int index = 0; index <= cases; ++index) {
      const BlockId target = AnyTarget(id);
      block.edges.push_back({target, cases == 0 ? 1 : dice_.Among({0.0F, 0.1F, 0.5F, 0.95F}),
                             index < cases ? first_value + index : 0});
    }
  }

  // Every way back spends fuel.
  BlockId AnyTarget(BlockId from) {
    const BlockId target = dice_.OneIn(2) ? (from + 1) % block_count_ : dice_.Below(block_count_);
    if (target > from) return target;
    const BlockId exit = function_.Add({.code = {Exit(-from)}, .frequency = 0});
    return function_.Add({.code = {Spend(1)}, .edges = {{exit, 0}, {target, 1}}, .frequency = 50});
  }

  Dice& dice_;
  Function function_{dice_.Among(kWidths)};
  BlockId block_count_ = dice_.Between(1, 10);
  int cell_count_ = dice_.Among({2, 4, 10, kMostCells});
};

}  // namespace

int Count(const Function& function, absl::FunctionRef<bool(const Instruction&)> counts) {
  const ReversePostorder order(function);
  int count = 0;
  for (const BlockId id : order.blocks()) {
    count += static_cast<int>(std::ranges::count_if(function.blocks[id].code, counts));
  }
  return count;
}

int Count(const Function& function, Opcode opcode) {
  return Count(function, [&](const Instruction& each) { return each.opcode == opcode; });
}

int LoadsOf(const Function& function, int32_t offset) {
  return Count(function, [&](const Instruction& each) {
    return std::ranges::count(each.operands, Cell(offset)) > 0;
  });
}

int StoresTo(const Function& function, int32_t offset) {
  return Count(function, [&](const Instruction& each) { return each.result == Cell(offset); });
}

Function OnlyLoops(Function function) {
  Function onward = function;
  for (BlockId id = 0; id < std::ssize(function.blocks); ++id) {
    onward.entries.clear();
    for (const Edge& edge : function.blocks[id].edges) onward.entries.push_back(edge.target);
    if (ReversePostorder(onward).PositionOf(id) < 0) function.blocks[id].code.clear();
  }
  return function;
}

uint64_t AnyNumber(Dice& dice, CellWidth width) {
  if (dice.OneIn(4)) return width.Wrap(dice.Between(-3, 9));
  uint64_t number = uint64_t{1} << dice.Below(width.bits());
  if (dice.OneIn(2)) {
    const uint64_t scattered = dice.Below(1 << 30) * 0x9e3779b97f4a7c15;
    number |= scattered & (number - 1);
  } else {
    number += dice.Between(-1, 1);
  }
  return width.Wrap(dice.OneIn(3) ? -number : number);
}

Operand AnyConstant(Dice& dice, CellWidth width) {
  const CellWidth that_fits(std::min(width.bits(), 32));
  return ConstantFor(that_fits, AnyNumber(dice, that_fits));
}

std::vector<Opcode> ArithmeticFor(CellWidth width) {
  using enum Opcode;
  std::vector opcodes = {kCopy, kAdd, kProduct, kQuotient, kMin, kLess, kSelect};
  if (width.bits() == 8) opcodes.push_back(kLookup);
  if (width.bits() == 64) opcodes.push_back(kWide);
  return opcodes;
}

Instruction AnyInstruction(Dice& dice, CellWidth width, Opcode opcode, Operand result,
                           absl::FunctionRef<Operand()> operand) {
  switch (opcode) {
    case Opcode::kCopy: return Copy(result, operand());
    case Opcode::kWide: return Wide(result, AnyNumber(dice, width));
    case Opcode::kAdd:
      return {opcode,
              result,
              {operand(), operand(),
               dice.OneIn(3) ? Constant(dice.EitherSign(1)) : AnyConstant(dice, width)}};
    case Opcode::kSelect: return {opcode, result, {operand(), operand(), operand()}};
    case Opcode::kLookup: return {opcode, result, {operand(), Constant(dice.Below(2))}};
    default: return {opcode, result, {operand(), operand()}};
  }
}

std::vector<ByteTable> AnyTables(Dice& dice) {
  std::vector<ByteTable> tables(2);
  for (ByteTable& table : tables) std::ranges::generate(table, [&] { return dice.Below(256); });
  return tables;
}

Function AnyGraph(Dice& dice) { return GraphMaker(dice).Make(); }

Start AnyStart(Dice& dice, const Function& function) {
  Start start = {.input = "\1\2\xff", .fuel = 12, .entry = dice.Below(function.entries.size())};
  for (int offset = 0; offset < kMostCells; ++offset) {
    start.cells[offset] = dice.OneIn(3) ? AnyNumber(dice, function.width) : dice.Below(4);
  }
  return start;
}

}  // namespace bfbench::lir
