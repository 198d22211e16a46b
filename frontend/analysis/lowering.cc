#include "frontend/analysis/lowering.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "frontend/hash_map.h"

namespace bfbench {
namespace {

class UpdateBuilder {
 public:
  explicit UpdateBuilder(const Algebra& algebra) : algebra_(algebra) {}

  std::optional<Update> Build(const std::vector<Assignment>& assignments) && {
    for (const auto& [offset, value] : assignments) {
      update_.stores.push_back({offset, NodeOf(value)});
    }
    if (update_.nodes.size() > Update::kMaxNodes) return std::nullopt;
    return std::move(update_);
  }

 private:
  uint16_t NodeOf(const Formula& formula) {
    const int64_t constant = algebra_.width().Signed(formula.constant);
    if (formula.is_constant()) return Append({.kind = NodeKind::kConstant, .constant = constant});

    // Starting from a term that needs no scaling saves a node.
    const Term* first = std::ranges::find(formula.terms, 1, &Term::factor);
    if (first == formula.terms.end()) first = formula.terms.begin();
    uint16_t sum = NodeOf(first->atom);
    if (first->factor != 1) sum = Append({NodeKind::kScale, sum, 0, 0, Factor(*first)});
    for (const Term& term : formula.terms) {
      if (&term == first) continue;
      sum = Append({NodeKind::kAddScaled, sum, NodeOf(term.atom), 0, Factor(term)});
    }
    return constant == 0 ? sum : Append({NodeKind::kAddConstant, sum, 0, 0, constant});
  }

  uint16_t NodeOf(AtomId id) {
    if (const auto known = atom_nodes_.find(id); known != atom_nodes_.end()) return known->second;
    const Atom& atom = algebra_.atom(id);
    Node node = {.kind = atom.kind, .constant = atom.offset};
    if (atom.kind == NodeKind::kLookup) {
      node.constant = std::ssize(update_.tables);
      update_.tables.push_back(algebra_.table(atom.offset));
    }
    if (OperandCount(atom.kind) >= 1) node.a = NodeOf(atom.a);
    if (OperandCount(atom.kind) >= 2) node.b = NodeOf(atom.b);
    if (OperandCount(atom.kind) == 3) node.c = NodeOf(atom.c);
    return atom_nodes_[id] = Append(node);
  }

  int64_t Factor(const Term& term) const { return algebra_.width().Signed(term.factor); }

  uint16_t Append(const Node& node) {
    const auto [entry, is_new] = indices_.try_emplace(
        std::tuple(node.kind, node.a, node.b, node.c, node.constant), update_.nodes.size());
    if (is_new) update_.nodes.push_back(node);
    return entry->second;
  }

  const Algebra& algebra_;
  Update update_;
  HashMap<AtomId, uint16_t> atom_nodes_;
  HashMap<std::tuple<NodeKind, uint16_t, uint16_t, uint16_t, int64_t>, uint16_t> indices_;
};

// Whether sets, adds, copies and multiply-adds can compute it.
bool IsSimple(const Algebra& algebra, const Formula& formula) {
  const auto fits = [&](uint64_t value) {
    return std::in_range<int32_t>(algebra.width().Signed(value));
  };
  return fits(formula.constant) && std::ranges::all_of(formula.terms, [&](const Term& term) {
           return algebra.atom(term.atom).kind == NodeKind::kCell && fits(term.factor);
         });
}

void LowerSimple(const Algebra& algebra, const Assignment& assignment, uint32_t source,
                 std::vector<Op>& out) {
  const auto append = [&](OpKind kind, int32_t from, uint64_t value) {
    const auto narrow = static_cast<int32_t>(algebra.width().Signed(value));
    out.push_back(Op{kind, source, assignment.offset, from, narrow});
  };
  const auto cell_of = [&](const Term& term) { return algebra.atom(term.atom).offset; };
  const Formula& value = assignment.value;
  if (value.is_constant()) return append(OpKind::kSet, 0, value.constant);

  // The cell's own old value has to be used before the cell changes.
  const Term* first = std::ranges::find(value.terms, assignment.offset, cell_of);
  if (first == value.terms.end()) first = value.terms.begin();
  if (cell_of(*first) != assignment.offset || first->factor != 1) {
    append(OpKind::kCopy, cell_of(*first), first->factor);
  }
  for (const Term& term : value.terms) {
    if (&term != first) append(OpKind::kMulAdd, cell_of(term), term.factor);
  }
  if (value.constant != 0) append(OpKind::kAdd, 0, value.constant);
}

// Takes out, one by one, each simple assignment that `conflicts` with none of those left.
template <typename Conflicts>
std::vector<Assignment> Peel(const Algebra& algebra, std::vector<Assignment>& assignments,
                             Conflicts conflicts) {
  std::vector<Assignment> peeled;
  for (size_t index = 0; index < assignments.size();) {
    Assignment& one = assignments[index];
    if (IsSimple(algebra, one.value) && std::ranges::none_of(assignments, [&](const auto& other) {
          return &other != &one && conflicts(one, other);
        })) {
      peeled.push_back(std::move(one));
      assignments.erase(assignments.begin() + static_cast<ptrdiff_t>(std::exchange(index, 0)));
    } else {
      ++index;
    }
  }
  return peeled;
}

}  // namespace

bool Lower(const Algebra& algebra, std::vector<Assignment> assignments, uint32_t source,
           Program& program, std::vector<Op>& out) {
  const auto reads = [&](const Assignment& reader, const Assignment& writer) {
    return algebra.UsesCell(reader.value, [&](int32_t offset) { return offset == writer.offset; });
  };
  const auto is_read_by = [&](const auto& writer, const auto& reader) {
    return reads(reader, writer);
  };
  const std::vector<Assignment> early = Peel(algebra, assignments, is_read_by);
  const std::vector<Assignment> late = Peel(algebra, assignments, reads);
  std::optional<Update> rest = UpdateBuilder(algebra).Build(assignments);
  if (!rest) return false;

  for (const Assignment& assignment : early) LowerSimple(algebra, assignment, source, out);
  if (!rest->stores.empty()) {
    out.push_back(Op{OpKind::kUpdate, source, 0, static_cast<int32_t>(program.updates.size())});
    program.updates.push_back(*std::move(rest));
  }
  for (auto one = late.rbegin(); one != late.rend(); ++one) LowerSimple(algebra, *one, source, out);
  return true;
}

}  // namespace bfbench
