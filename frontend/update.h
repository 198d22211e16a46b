// A simultaneous assignment of formulas to cells: the IR's form for all that simple ops cannot say,
// such as products, quotients, choices and swaps.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace bfbench {

// `a`, `b` and `c` are earlier nodes. Arithmetic is unsigned and wraps at the cell width.
enum class NodeKind : uint8_t {
  kConstant,     // constant
  kCell,         // cell[constant], as it was before the update
  kAddConstant,  // a + constant
  kScale,        // a * constant
  kAddScaled,    // a + b * constant
  kProduct,      // a * b
  kQuotient,     // a / b, or 0 when b is 0
  kMin,          // the smaller of a and b
  kLess,         // 1 when a < b, else 0
  kSelect,       // b when a is not 0, else c
  kLookup,       // tables[constant][a], only where cells are bytes
};

constexpr int OperandCount(NodeKind kind) {
  switch (kind) {
    case NodeKind::kConstant:
    case NodeKind::kCell: return 0;
    case NodeKind::kAddConstant:
    case NodeKind::kScale:
    case NodeKind::kLookup: return 1;
    case NodeKind::kSelect: return 3;
    default: return 2;
  }
}

struct Node {
  NodeKind kind;
  uint16_t a = 0;
  uint16_t b = 0;
  uint16_t c = 0;
  int64_t constant = 0;

  std::array<uint16_t, 3> operands() const { return {a, b, c}; }
};

struct Store {
  int32_t offset;
  uint16_t node;
};

using ByteTable = std::array<uint8_t, 256>;

struct Update {
  static constexpr size_t kMaxNodes = 1024;

  std::vector<Node> nodes;
  std::vector<Store> stores;  // To distinct cells, after every node has been computed.
  std::vector<ByteTable> tables = {};
};

// The meaning of a node that is not a cell or a look-up, given the values of its operands.
template <typename Cell>
constexpr Cell Compute(NodeKind kind, Cell a, Cell b, Cell c, uint64_t constant) {
  switch (kind) {
    case NodeKind::kAddConstant: return a + constant;
    case NodeKind::kScale: return a * constant;
    case NodeKind::kAddScaled: return a + b * constant;
    case NodeKind::kProduct: return uint64_t{a} * b;
    case NodeKind::kQuotient: return b == 0 ? 0 : a / b;
    case NodeKind::kMin: return std::min(a, b);
    case NodeKind::kLess: return a < b;
    case NodeKind::kSelect: return a != 0 ? b : c;
    default: return constant;
  }
}

// The same for any node of `update` but a cell.
template <typename Cell>
Cell Compute(const Update& update, const Node& node, Cell a, Cell b, Cell c) {
  if (node.kind == NodeKind::kLookup) return update.tables[node.constant][a];
  return Compute(node.kind, a, b, c, node.constant);
}

template <typename Cell>
void Apply(const Update& update, Cell* cells) {
  std::array<Cell, Update::kMaxNodes> values;
  values[0] = 0;  // Operands that a node does not use name node 0.
  Cell* next = values.data();
  for (const Node& node : update.nodes) {
    *next++ = node.kind == NodeKind::kCell
                  ? cells[node.constant]
                  : Compute(update, node, values[node.a], values[node.b], values[node.c]);
  }
  for (const Store& store : update.stores) cells[store.offset] = values[store.node];
}

}  // namespace bfbench
