// The one intermediate representation: a flat list of ops in which brackets name their partners.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "frontend/dialect.h"
#include "frontend/update.h"

namespace bfbench {

inline constexpr size_t kMaxSourceBytes = size_t{256} << 20;
inline constexpr size_t kMaxNesting = 1'000'000;

// Optimised code may touch a cell that the source would have left alone, such as the target of a
// multiply loop that runs no times. Such a cell is at most this far from one that the source does
// touch, and the tape has that much to spare.
inline constexpr int32_t kMaxSpeculation = 1024;

// `cell[n]` is n cells to the right of the pointer.
enum class OpKind : uint32_t {
  kAdd,      // cell[offset] += value
  kMove,     // pointer += arg
  kRead,     // cell[offset] = the next byte of input
  kWrite,    // output cell[offset]
  kLoop,     // while cell[offset] != 0; arg is the index of its kEndLoop
  kEndLoop,  // tests the same cell; arg is the index of its kLoop
  kDebug,    // print the tape around cell[offset]
  // The rest come from passes.
  kSet,     // cell[offset] = value
  kMulAdd,  // cell[offset] += cell[arg] * value
  kCopy,    // cell[offset] = cell[arg] * value
  kUpdate,  // apply updates[arg] with the pointer taken to be at cell[offset]
  kScan,    // while cell[offset] != value: pointer += arg
  kIf,      // if cell[offset] != 0; arg is the index of its kEndIf
  kEndIf,   // arg is the index of its kIf; the cell need not be zero here
  kMark,    // bookmark = pointer + offset; then jump to the old bookmark + arg, if that lies
            // in the direction `value`, which is -1, 1, or 0 for none
  kExit,    // in a fragment only: if cell[offset] != value, leave by exit number arg
};

inline constexpr size_t kOpKindCount = static_cast<size_t>(OpKind::kExit) + 1;

// Sixteen bytes, as large programs have tens of millions.
struct Op {
  OpKind kind : 4;
  uint32_t source : 28;  // The byte position of the command that the op came from.
  int32_t offset = 0;
  int32_t arg = 0;
  int32_t value = 0;  // Sign-extended to the cell width. Wider constants need an Update.

  bool opens() const { return kind == OpKind::kLoop || kind == OpKind::kIf; }
  bool closes() const { return kind == OpKind::kEndLoop || kind == OpKind::kEndIf; }
  int depth_change() const { return static_cast<int>(opens()) - static_cast<int>(closes()); }
  bool moves() const {
    return kind == OpKind::kMove || kind == OpKind::kScan || kind == OpKind::kMark;
  }
  bool has_source_cell() const { return kind == OpKind::kMulAdd || kind == OpKind::kCopy; }

  // Whether all that the op does is to compute cells from cells.
  bool is_arithmetic() const {
    return kind == OpKind::kAdd || kind == OpKind::kSet || has_source_cell() ||
           kind == OpKind::kUpdate;
  }

  // Makes it the same op on the cells that lie `distance` further right.
  void Shift(int32_t distance) {
    if (kind != OpKind::kMove) offset += distance;
    if (has_source_cell()) arg += distance;
  }

  Op Shifted(int32_t distance) const {
    Op shifted = *this;
    shifted.Shift(distance);
    return shifted;
  }
};

struct Program {
  Dialect dialect;
  std::vector<Op> ops;
  std::vector<Update> updates;

  // The number of `<` and `>` in the source. Every trip round a loop touches a cell, so the pointer
  // never travels further than this unnoticed.
  uint32_t reach = 0;

  // False for a fragment cut from a running program, which starts on any tape.
  bool starts_on_blank_tape = true;

  CellWidth width() const { return dialect.width(); }
};

// Points each bracket from ops[first] on at its partner.
void LinkBrackets(std::span<Op> ops, size_t first = 0);

// Calls `visit` with the offset of each cell that `op` itself may change.
template <typename Visit>
void ForEachWrite(const Program& program, const Op& op, Visit visit) {
  if (op.kind == OpKind::kUpdate) {
    for (const Store& store : program.updates[op.arg].stores) visit(op.offset + store.offset);
  } else if (op.is_arithmetic() || op.kind == OpKind::kRead) {
    visit(op.offset);
  }
}

// Calls `visit` with the offset of each cell whose value an arithmetic op uses.
template <typename Visit>
void ForEachRead(const Program& program, const Op& op, Visit visit) {
  if (op.kind == OpKind::kAdd || op.kind == OpKind::kMulAdd) visit(op.offset);
  if (op.has_source_cell()) visit(op.arg);
  if (op.kind != OpKind::kUpdate) return;
  for (const Node& node : program.updates[op.arg].nodes) {
    if (node.kind == NodeKind::kCell) visit(op.offset + static_cast<int32_t>(node.constant));
  }
}

}  // namespace bfbench
