#include "backends/jit/lower/arithmetic.h"

#include <algorithm>

#include "backends/jit/lir/arithmetic.h"

namespace bfbench::jit {
namespace {

using lir::Cell;
using lir::Constant;
using lir::Opcode;
using lir::Operand;

class UpdateLowering {
 public:
  UpdateLowering(CellWidth width, lir::Block& block, std::vector<ByteTable>& tables)
      : width_(width), block_(block), tables_(tables) {}

  void Lower(const Update& update, int32_t base) {
    for (const Node& node : update.nodes) nodes_.push_back(Lower(update, node, base));
    // A cell that is only copied has to be read before the stores begin.
    for (const Store& store : update.stores) {
      Operand& stored = nodes_[store.node];
      if (stored.is_cell()) stored = Compute(Opcode::kCopy, stored);
    }
    for (const Store& store : update.stores) {
      block_.code.push_back({Opcode::kCopy, Cell(base + store.offset), {nodes_[store.node]}});
    }
  }

 private:
  Operand Lower(const Update& update, const Node& node, int32_t base) {
    if (node.kind == NodeKind::kConstant) return Number(node.constant);
    if (node.kind == NodeKind::kCell) return Cell(base + static_cast<int32_t>(node.constant));
    const Operand a = nodes_[node.a];
    const Operand b = nodes_[node.b];
    switch (node.kind) {
      case NodeKind::kAddConstant: return AddScaled(a, Number(node.constant), 1);
      case NodeKind::kScale: return AddScaled(Constant(0), a, node.constant);
      case NodeKind::kAddScaled: return AddScaled(a, b, node.constant);
      case NodeKind::kProduct: return Compute(Opcode::kProduct, a, b);
      case NodeKind::kQuotient: return Compute(Opcode::kQuotient, a, b);
      case NodeKind::kMin: return Compute(Opcode::kMin, a, b);
      case NodeKind::kLess: return Compute(Opcode::kLess, a, b);
      case NodeKind::kSelect: return Compute(Opcode::kSelect, a, b, nodes_[node.c]);
      default: return Compute(Opcode::kLookup, a, TableNumber(update.tables[node.constant]));
    }
  }

  Operand Compute(Opcode opcode, Operand a, Operand b = {}, Operand c = {}) {
    block_.code.push_back({opcode, block_.NewValue(), {a, b, c}});
    return block_.code.back().result;
  }

  Operand Number(uint64_t value) {
    if (const Operand narrow = lir::ConstantFor(width_, value); !narrow.is_none()) return narrow;
    block_.code.push_back(lir::Wide(block_.NewValue(), value));
    return block_.code.back().result;
  }

  Operand AddScaled(Operand a, Operand b, uint64_t factor) {
    const Operand number = Number(factor);
    if (number.is_constant()) return Compute(Opcode::kAdd, a, b, number);
    return Compute(Opcode::kAdd, a, Compute(Opcode::kProduct, b, number), Constant(1));
  }

  Operand TableNumber(const ByteTable& table) {
    // Copies of an idiom lie close together, and a search of all tables would be quadratic.
    constexpr ptrdiff_t kTablesSearched = 16;
    auto found = std::find(tables_.end() - std::min(std::ssize(tables_), kTablesSearched),
                           tables_.end(), table);
    if (found == tables_.end()) found = tables_.insert(found, table);
    return Constant(static_cast<int32_t>(found - tables_.begin()));
  }

  CellWidth width_;
  lir::Block& block_;
  std::vector<ByteTable>& tables_;
  absl::InlinedVector<Operand, 32> nodes_;
};

}  // namespace

void LowerArithmetic(const Program& program, const Op& op, lir::Block& block,
                     std::vector<ByteTable>& tables) {
  const Operand cell = Cell(op.offset);
  const Operand value = lir::ConstantFor(program.width(), op.value);
  const auto add = [&](Operand a, Operand b, Operand factor) {
    block.code.push_back({Opcode::kAdd, cell, {a, b, factor}});
  };
  switch (op.kind) {
    case OpKind::kSet: return block.code.push_back({Opcode::kCopy, cell, {value}});
    case OpKind::kAdd: return add(cell, value, Constant(1));
    case OpKind::kMulAdd: return add(cell, Cell(op.arg), value);
    case OpKind::kCopy: return add(Constant(0), Cell(op.arg), value);
    default:
      UpdateLowering(program.width(), block, tables).Lower(program.updates[op.arg], op.offset);
  }
}

}  // namespace bfbench::jit
