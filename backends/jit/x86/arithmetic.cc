#include "backends/jit/x86/arithmetic.h"

#include <bit>
#include <utility>
#include <vector>

namespace bfbench::x86 {
namespace {

using asmjit::x86::gpq;
using asmjit::x86::ptr;

bool IsIndexScale(int64_t factor) { return factor == 2 || factor == 4 || factor == 8; }
int Log2(uint64_t power) { return std::countr_zero(power); }

// Instructions take 32 bits of a constant at most.
asmjit::Operand ConstantOperand(Cells& cells, int64_t constant) {
  if (std::in_range<int32_t>(constant)) return asmjit::Imm(constant);
  cells.assembler().mov(kScratchHigh, constant);
  return kScratchHigh;
}

// target = source * factor
void Scale(Cells& cells, int target, int source, int64_t factor) {
  Assembler& as = cells.assembler();
  const Gp to = cells.Wide(target);
  if (factor == 2 || (factor > 0 && IsIndexScale(factor - 1))) {
    as.lea(to, ptr(gpq(source), gpq(source), Log2(factor - 1)));
  } else if (IsIndexScale(factor)) {
    as.lea(to, ptr(kZero, gpq(source), Log2(factor)));
  } else if (factor != 1 && factor != -1 && std::in_range<int32_t>(factor)) {
    as.imul(to, cells.Wide(source), factor);
  } else {
    if (target != source) as.mov(to, cells.Wide(source));
    if (factor == -1) as.neg(to);
    if (factor != 1 && factor != -1) as.imul(to, ConstantOperand(cells, factor).as<Gp>());
  }
}

// target += source * factor
void AddScaled(Cells& cells, int target, int source, int64_t factor) {
  Assembler& as = cells.assembler();
  if (factor == 1) {
    as.add(cells.Wide(target), cells.Wide(source));
  } else if (factor == -1) {
    as.sub(cells.Wide(target), cells.Wide(source));
  } else if (IsIndexScale(factor)) {
    as.lea(cells.Wide(target), ptr(gpq(target), gpq(source), Log2(factor)));
  } else if (factor < 0 && factor >= -8) {
    Scale(cells, kScratch.id(), source, -factor);
    as.sub(cells.Wide(target), cells.Wide(kScratch.id()));
  } else {
    Scale(cells, kScratch.id(), source, factor);
    as.add(cells.Wide(target), cells.Wide(kScratch.id()));
  }
}

// target = source + constant
void AddConstant(Cells& cells, int target, int source, int64_t constant) {
  const asmjit::Operand operand = ConstantOperand(cells, constant);
  cells.assembler().lea(cells.Wide(target), operand.isReg()
                                                ? ptr(gpq(source), operand.as<Gp>())
                                                : ptr(gpq(source), static_cast<int32_t>(constant)));
}

// cell[offset] = (cell[offset] if it accumulates) + constant + the sum of cell * factor
struct Assignment {
  struct Term {
    int32_t cell;
    int64_t factor;
  };

  int32_t offset;
  bool accumulates;
  int64_t constant = 0;
  absl::InlinedVector<Term, 4> terms = {};

  void Add(Cells& cells, int32_t cell, int64_t factor) {
    const CellCache::Entry* known = cells.cache().Find(cell);
    if (known != nullptr && known->is_constant()) {
      Add(cells, static_cast<uint64_t>(known->constant) * factor);
    } else {
      terms.push_back({cell, cells.width().Signed(factor)});
    }
  }

  void Add(const Cells& cells, uint64_t amount) {
    constant = cells.width().Signed(constant + amount);
  }
};

// Computes all but the cell's own old value into a pinned register.
int EmitSum(Cells& cells, const Assignment& sum, int reg = CellCache::kNoRegister) {
  for (const auto [cell, factor] : sum.terms) {
    const int source = cells.Load(cell);
    if (reg != CellCache::kNoRegister) {
      reg = cells.MakeWritable(reg);
      AddScaled(cells, reg, source, factor);
    } else if (factor == 1) {
      cells.Pin(reg = source);
    } else {
      Scale(cells, reg = cells.Allocate(), source, factor);
    }
    cells.Release(source);
  }
  if (sum.constant == 0) return reg;
  const int result = cells.ResultFor(reg);
  AddConstant(cells, result, reg, sum.constant);
  cells.Release(reg);
  return result;
}

// Adds to the cell where it lies, for when nothing is about to read it.
void EmitAddToTape(Cells& cells, Assignment& sum) {
  using asmjit::x86::Inst::kIdAdd, asmjit::x86::Inst::kIdSub;
  Assembler& as = cells.assembler();
  if (sum.terms.empty()) {
    as.emit(kIdAdd, cells.At(sum.offset), ConstantOperand(cells, sum.constant));
    return;
  }
  const bool subtracts = sum.constant == 0 && sum.terms.size() == 1 && sum.terms[0].factor == -1;
  if (subtracts) sum.terms[0].factor = 1;
  const int reg = EmitSum(cells, sum);
  as.emit(subtracts ? kIdSub : kIdAdd, cells.At(sum.offset), cells.Narrow(reg));
  cells.Release(reg);
  cells.cache().Forget(sum.offset);
}

class UpdateEmitter {
 public:
  UpdateEmitter(Cells& cells, const Update& update, int32_t base)
      : cells_(cells), as_(cells.assembler()), update_(update), base_(base) {
    for (const Store& store : update.stores) ++places_[store.node].uses;
    for (const Node& node : update.nodes) {
      for (int i = 0; i < OperandCount(node.kind); ++i) ++places_[node.operands()[i]].uses;
    }
  }

  void Emit() {
    for (size_t index = 0; index < update_.nodes.size(); ++index) {
      const Node& node = update_.nodes[index];
      if (OperandCount(node.kind) > 0) Keep(index, EmitNode(node));
    }
    // Cells are otherwise loaded as they are needed, but that is too late once the stores begin.
    for (const Store& store : update_.stores) {
      const Node& node = update_.nodes[store.node];
      if (node.kind == NodeKind::kCell && !places_[store.node].is_computed) {
        Keep(store.node, cells_.Load(base_ + static_cast<int32_t>(node.constant)));
      }
    }
    for (const Store& store : update_.stores) {
      const int reg = Take(store.node);
      cells_.Store(base_ + store.offset, reg);
      cells_.Release(reg);
    }
  }

 private:
  // Leaves registers for a node's three operands and its result.
  static constexpr int kMaxKeptInRegisters = 6;

  struct Place {
    int uses = 0;
    bool is_computed = false;
    int reg = CellCache::kNoRegister;  // Else it is on the stack.
  };

  static Mem StackSlot(size_t node) {
    return ptr(asmjit::x86::rsp, static_cast<int32_t>(node * 8));
  }

  void Keep(size_t node, int reg) {
    places_[node].is_computed = true;
    if (cells_.PinnedCount() <= kMaxKeptInRegisters && places_[node].uses > 0) {
      places_[node].reg = reg;
    } else {
      as_.mov(StackSlot(node), gpq(reg));
      cells_.Release(reg);
    }
  }

  // The node's value in a pinned register, for one of its uses.
  int Take(uint16_t index) {
    const Node& node = update_.nodes[index];
    Place& place = places_[index];
    --place.uses;
    if (place.reg != CellCache::kNoRegister) {
      if (place.uses > 0) cells_.Pin(place.reg);
      return place.reg;
    }
    if (!place.is_computed && node.kind == NodeKind::kCell) {
      return cells_.Load(base_ + static_cast<int32_t>(node.constant));
    }
    const int reg = cells_.Allocate();
    place.is_computed ? as_.mov(gpq(reg), StackSlot(index))
                      : as_.mov(cells_.Wide(reg), node.constant);
    return reg;
  }

  // For an operand that is only read: zero is in a register already.
  int Borrow(uint16_t index) {
    const Node& node = update_.nodes[index];
    if (node.kind != NodeKind::kConstant || node.constant != 0) return Take(index);
    cells_.Pin(kZero.id());
    return kZero.id();
  }

  int EmitNode(const Node& node) {
    if (node.kind == NodeKind::kSelect) return EmitSelect(node);
    if (node.kind == NodeKind::kMin && update_.nodes[node.b].kind == NodeKind::kConstant) {
      return EmitBinary(node, node.b, node.a);  // The constant's register is free to be changed.
    }
    const bool is_address =
        node.kind == NodeKind::kAddScaled && (node.constant == 1 || IsIndexScale(node.constant));
    if (OperandCount(node.kind) == 2 && !is_address) return EmitBinary(node, node.a, node.b);

    // These have a three-operand form, which saves a copy.
    const int source = Take(node.a);
    const int other = is_address ? Take(node.b) : source;
    const int result = cells_.ResultFor(source);
    if (is_address) {
      as_.lea(cells_.Wide(result), ptr(gpq(source), gpq(other), Log2(node.constant)));
      cells_.Release(other);
    } else if (node.kind == NodeKind::kScale) {
      Scale(cells_, result, source, node.constant);
    } else if (node.kind == NodeKind::kLookup) {
      as_.movzx(kScratch.r32(), cells_.Narrow(source));
      as_.lea(kScratchHigh, cells_.Embed(update_.tables[node.constant]));
      as_.movzx(cells_.Wide(result), asmjit::x86::byte_ptr(kScratchHigh, kScratch));
    } else {
      AddConstant(cells_, result, source, node.constant);
    }
    cells_.Release(source);
    return result;
  }

  int EmitBinary(const Node& node, uint16_t left, uint16_t right) {
    const int other = Borrow(right);
    const int result = cells_.MakeWritable(Take(left));
    switch (node.kind) {
      case NodeKind::kAddScaled: AddScaled(cells_, result, other, node.constant); break;
      case NodeKind::kProduct: as_.imul(cells_.Wide(result), cells_.Wide(other)); break;
      case NodeKind::kQuotient: EmitQuotient(result, other, update_.nodes[right]); break;
      case NodeKind::kMin:
        as_.cmp(cells_.Narrow(other), cells_.Narrow(result));
        as_.cmovb(cells_.Wide(result), cells_.Wide(other));
        break;
      default:
        as_.cmp(cells_.Narrow(result), cells_.Narrow(other));
        as_.mov(cells_.Wide(result), 0);
        as_.adc(cells_.Wide(result), 0);
    }
    cells_.Release(other);
    return result;
  }

  int EmitSelect(const Node& node) {
    // Whichever side is zero is moved in, as it needs no register of its own.
    const bool swap = update_.nodes[node.c].kind == NodeKind::kConstant;
    const int test = Borrow(node.a);
    const int moved_in = Borrow(swap ? node.c : node.b);
    const int result = cells_.MakeWritable(Take(swap ? node.b : node.c));
    as_.test(cells_.Narrow(test), cells_.Narrow(test));
    as_.cmov(swap ? asmjit::x86::CondCode::kZero : asmjit::x86::CondCode::kNotZero,
             cells_.Wide(result), cells_.Wide(moved_in));
    cells_.Release(test);
    cells_.Release(moved_in);
    return result;
  }

  // The bits above the cell are nobody's, so they can be cleared in place.
  void ZeroExtend(int reg) {
    if (cells_.width().bits() < 32) as_.movzx(cells_.Wide(reg), cells_.Narrow(reg));
  }

  void EmitQuotient(int result, int divisor, const Node& divisor_node) {
    const Gp quotient = cells_.Wide(result);
    const uint64_t constant = cells_.width().Wrap(divisor_node.constant);
    ZeroExtend(result);
    if (divisor_node.kind == NodeKind::kConstant && std::has_single_bit(constant)) {
      as_.shr(quotient, Log2(constant));
      return;
    }
    const Label done = as_.newLabel();
    ZeroExtend(divisor);
    as_.mov(cells_.Wide(kScratch.id()), cells_.Wide(divisor));
    as_.test(cells_.Wide(divisor), cells_.Wide(divisor));
    as_.short_().jz(done);
    as_.mov(cells_.Wide(kScratch.id()), quotient);
    as_.xor_(kScratchHigh.r32(), kScratchHigh.r32());
    as_.div(cells_.Wide(kScratchHigh.id()), cells_.Wide(kScratch.id()), cells_.Wide(divisor));
    as_.bind(done);
    as_.mov(quotient, cells_.Wide(kScratch.id()));
  }

  Cells& cells_;
  Assembler& as_;
  const Update& update_;
  int32_t base_;
  std::vector<Place> places_ = std::vector<Place>(update_.nodes.size());
};

}  // namespace

int32_t EmitAssignment(Cells& cells, const Layout& layout, int32_t index) {
  const std::vector<Op>& ops = layout.program().ops;
  const auto adds_to = [&](const Op& op, int32_t offset) {
    return op.offset == offset &&
           (op.kind == OpKind::kAdd || (op.kind == OpKind::kMulAdd && op.arg != offset));
  };
  const Op& first = ops[index];
  Assignment sum = {first.offset, first.kind == OpKind::kAdd || first.kind == OpKind::kMulAdd};
  do {
    const Op& op = ops[index++];
    op.has_source_cell() ? sum.Add(cells, op.arg, op.value) : sum.Add(cells, op.value);
  } while (index < std::ssize(ops) && adds_to(ops[index], sum.offset));

  const CellCache::Entry* old = cells.cache().Find(sum.offset);
  if (sum.accumulates && old != nullptr && old->is_constant()) {
    sum.accumulates = false;
    sum.Add(cells, old->constant);
  }
  if (sum.terms.empty() && !sum.accumulates) {
    cells.StoreConstant(sum.offset, sum.constant);
  } else if (sum.terms.empty() && sum.constant == 0) {
    return index;
  } else if (sum.accumulates && old == nullptr && !layout.IsUsedSoon(index, sum.offset)) {
    EmitAddToTape(cells, sum);
  } else {
    int reg = CellCache::kNoRegister;
    if (sum.accumulates) {
      reg = cells.Load(sum.offset);
      cells.cache().Forget(sum.offset);  // So that it can change in the same register.
    }
    reg = EmitSum(cells, sum, reg);
    cells.Store(sum.offset, reg);
    cells.Release(reg);
  }
  return index;
}

void EmitUpdate(Cells& cells, const Update& update, int32_t base) {
  UpdateEmitter(cells, update, base).Emit();
}

}  // namespace bfbench::x86
