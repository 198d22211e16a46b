#include "frontend/analysis/algebra.h"

#include <algorithm>

namespace bfbench {
namespace {

// Any fixed order will do for the operands of a commutative atom.
bool Precedes(const Formula& a, const Formula& b) {
  return std::ranges::lexicographical_compare(a.terms, b.terms, {}, &Term::atom, &Term::atom);
}

// For two constants, and a kind whose result cannot wrap.
Formula Folded(NodeKind kind, const Formula& a, const Formula& b) {
  return {Compute<uint64_t>(kind, a.constant, b.constant, 0, 0)};
}

}  // namespace

Formula Algebra::Cell(int32_t offset) {
  for (const auto& [known, id] : cell_ids_) {
    if (known == offset) return Formula::Of(id);
  }
  cell_ids_.emplace_back(offset, atoms_.size());
  Entry& entry = atoms_.emplace_back();
  entry.offset = offset;
  entry.contents = MaskOf(cell_ids_.back().second);
  entry.cells.push_back(offset);
  return Formula::Of(cell_ids_.back().second);
}

Formula Algebra::Intern(const Atom& atom) {
  // A search is enough, as an algebra is exhausted after a few hundred atoms.
  for (const AtomId id : compound_ids_) {
    if (atom == atoms_[id]) return Formula::Of(id);
  }
  AtomMask contents = MaskOf(atoms_.size());
  absl::InlinedVector<int32_t, 4> cells;
  for (const Formula* operand : {&atom.a, &atom.b, &atom.c}) {
    for (const Term& term : operand->terms) {
      contents |= atoms_[term.atom].contents;
      for (const int32_t offset : atoms_[term.atom].cells) {
        if (std::ranges::find(cells, offset) == cells.end()) cells.push_back(offset);
      }
    }
  }
  compound_ids_.push_back(atoms_.size());
  atoms_.push_back({atom, contents, std::move(cells)});
  return Formula::Of(compound_ids_.back());
}

Formula Algebra::AddScaled(const Formula& a, const Formula& b, uint64_t factor) const {
  Formula sum = Constant(a.constant + b.constant * factor);
  const auto* rest_of_a = a.terms.begin();
  for (const Term& term : b.terms) {
    while (rest_of_a != a.terms.end() && rest_of_a->atom < term.atom) {
      sum.terms.push_back(*rest_of_a++);
    }
    uint64_t total = term.factor * factor;
    if (rest_of_a != a.terms.end() && rest_of_a->atom == term.atom) total += rest_of_a++->factor;
    if (width_.Wrap(total) != 0) sum.terms.push_back({term.atom, width_.Wrap(total)});
  }
  while (rest_of_a != a.terms.end()) sum.terms.push_back(*rest_of_a++);
  return sum;
}

Formula Algebra::Product(const Formula& a, const Formula& b) {
  // Expanding lets terms cancel, but each term that is left costs a multiplication.
  constexpr size_t kMaxExpandedTerms = 6;
  const Formula a_terms = {0, a.terms};
  const Formula b_terms = {0, b.terms};
  Formula product = AddScaled(Scale(b, a.constant), a_terms, b.constant);
  if (a.terms.size() * b.terms.size() > kMaxExpandedTerms) {
    return Add(product, Intern({NodeKind::kProduct, 0, a_terms, b_terms}));
  }
  for (const Term& left : a.terms) {
    for (const Term& right : b.terms) {
      const auto [first, second] = std::minmax(left.atom, right.atom);
      const Formula pair = Intern({NodeKind::kProduct, 0, Formula::Of(first), Formula::Of(second)});
      product = AddScaled(product, pair, left.factor * right.factor);
    }
  }
  return product;
}

Formula Algebra::Quotient(const Formula& a, const Formula& b) {
  if (a.Is(0) || b.Is(0)) return {};
  if (b.Is(1)) return a;
  if (a.is_constant() && b.is_constant()) return Folded(NodeKind::kQuotient, a, b);
  return Intern({NodeKind::kQuotient, 0, a, b});
}

// A constant operand comes second.
Formula Algebra::Min(const Formula& a, const Formula& b) {
  if (Precedes(a, b)) return Min(b, a);
  if (a.is_constant()) return Folded(NodeKind::kMin, a, b);
  if (a == b || b.Is(width_.max())) return a;
  if (b.Is(0)) return {};
  if (b.Is(1)) return IsNonzero(a);
  return Intern({NodeKind::kMin, 0, a, b});
}

Formula Algebra::Less(const Formula& a, const Formula& b) {
  if (a.is_constant() && b.is_constant()) return Folded(NodeKind::kLess, a, b);
  if (a == b || b.Is(0) || a.Is(width_.max())) return {};
  if (a.Is(0)) return IsNonzero(b);
  if (b.Is(1)) return Subtract(b, IsNonzero(a));
  return Intern({NodeKind::kLess, 0, a, b});
}

Formula Algebra::Lookup(const ByteTable& table, const Formula& a) {
  if (a.is_constant() || std::ranges::count(table, table[0]) == std::ssize(table)) {
    return Constant(table[a.constant]);
  }
  const auto number = static_cast<int32_t>(std::ranges::find(tables_, table) - tables_.begin());
  if (number == std::ssize(tables_)) tables_.push_back(table);
  return Intern({NodeKind::kLookup, number, a});
}

Formula Algebra::IsNonzero(const Formula& a) {
  if (a.is_constant()) return Constant(a.constant != 0 ? 1 : 0);
  if (a.terms.size() == 1 && IsBoolean(a.terms[0].atom)) {
    const Formula when_clear = IsNonzero(Constant(a.constant));
    const Formula when_set = IsNonzero(Constant(a.constant + a.terms[0].factor));
    return AddScaled(when_clear, Formula::Of(a.terms[0].atom),
                     when_set.constant - when_clear.constant);
  }
  return Intern({NodeKind::kMin, 0, WithoutSign(a), Constant(1)});
}

bool Algebra::IsBoolean(AtomId id) const {
  const Atom& atom = atoms_[id];
  return atom.kind == NodeKind::kLess || (atom.kind == NodeKind::kMin && atom.b.Is(1));
}

Formula Algebra::Select(const Formula& signed_test, const Formula& if_nonzero,
                        const Formula& if_zero) {
  if (signed_test.is_constant()) return signed_test.constant != 0 ? if_nonzero : if_zero;
  if (if_nonzero == if_zero) return if_zero;
  const Formula test = WithoutSign(signed_test);
  if (std::optional<Formula> simpler = SelectOnBoolean(test, if_nonzero, if_zero)) return *simpler;

  // A loop that ran no times is often just a case of its closed form.
  Formula then = AssumingNonzero(if_nonzero, test);
  const Formula otherwise = AssumingZero(if_zero, test);
  if (AssumingZero(then, test) == otherwise) return then;
  for (const Formula* base : {&if_zero, &otherwise}) {
    if (std::optional<Formula> change = ExtendChain(test, Subtract(then, *base))) {
      return Add(*base, *change);
    }
  }

  // What both sides share stays outside, so that `x += ...` still shows as that.
  Formula shared;
  for (const Term& term : then.terms) {
    if (std::ranges::find(if_zero.terms, term) != if_zero.terms.end()) shared.terms.push_back(term);
  }
  return Add(shared, Intern({NodeKind::kSelect, 0, test, Subtract(then, shared),
                             AssumingZero(Subtract(if_zero, shared), test)}));
}

// A test of a flag, negated or scaled, is a test of what set the flag.
std::optional<Formula> Algebra::SelectOnBoolean(const Formula& test, const Formula& if_nonzero,
                                                const Formula& if_zero) {
  if (test.terms.size() != 1 || !IsBoolean(test.terms[0].atom)) return std::nullopt;
  const Term& term = test.terms[0];
  const Atom& flag = atoms_[term.atom];
  const Formula cause = flag.kind == NodeKind::kMin ? flag.a : Formula::Of(term.atom);
  if (cause == test) return std::nullopt;
  return Select(cause, width_.Wrap(test.constant + term.factor) != 0 ? if_nonzero : if_zero,
                test.constant != 0 ? if_nonzero : if_zero);
}

// `test ? difference : 0` without a choice, where the difference is made of a constant and terms
// min(test - 1, n). That is what each level of a chain [-[-[- ]]] sees of the levels inside it, and
// test ? min(test - 1, n) : 0 equals min(test, n + 1) - min(test, 1).
std::optional<Formula> Algebra::ExtendChain(const Formula& test, const Formula& difference) {
  Formula change;
  uint64_t first_step = difference.constant;
  for (const Term& term : difference.terms) {
    const Atom& atom = atoms_[term.atom];
    if (atom.kind != NodeKind::kMin || !atom.b.is_constant()) return std::nullopt;
    // A chain may count up to zero, and min(x, 1) may have been turned round.
    Formula counter = Plus(atom.a, 1);
    if (WithoutSign(counter) != test && atom.b.Is(1)) counter = Subtract(Constant(1), atom.a);
    if (WithoutSign(counter) != test) return std::nullopt;
    change = AddScaled(change, Min(counter, Plus(atom.b, 1)), term.factor);
    first_step -= term.factor;
  }
  return AddScaled(change, IsNonzero(test), first_step);
}

Formula Algebra::AssumingZero(const Formula& formula, const Formula& test) {
  if (exhausted()) return formula;
  // Solving for the newest atom is safe, as no older one can contain it.
  const Term& newest = test.terms.back();
  const auto simplify = [&](AtomId id, const Atom& atom) -> std::optional<Formula> {
    if (id == newest.atom && newest.factor % 2 == 1) {
      return AddScaled(Formula::Of(id), test, -width_.Inverse(newest.factor));
    }
    if (atom.kind == NodeKind::kSelect && atom.a == test) return atom.c;
    if (atom.kind == NodeKind::kMin && atom.a == test) return Formula{};
    return std::nullopt;
  };
  return Replace(formula, {MaskOf(newest.atom), simplify});
}

Formula Algebra::AssumingNonzero(const Formula& formula, const Formula& test) {
  if (exhausted()) return formula;
  const auto simplify = [&](AtomId id, const Atom& atom) -> std::optional<Formula> {
    if (atom.kind == NodeKind::kSelect && atom.a == test) return atom.b;
    if (!IsBoolean(id)) return std::nullopt;
    const bool is_set = test == (atom.kind == NodeKind::kMin ? atom.a : Formula::Of(id));
    return is_set ? std::optional(Constant(1)) : std::nullopt;
  };
  return Replace(formula, {MaskOf(test.terms.back().atom), simplify});
}

Formula Algebra::Make(NodeKind kind, const Formula& a, const Formula& b, const Formula& c,
                      uint64_t constant) {
  switch (kind) {
    case NodeKind::kAddConstant: return Plus(a, constant);
    case NodeKind::kScale: return Scale(a, constant);
    case NodeKind::kAddScaled: return AddScaled(a, b, constant);
    case NodeKind::kProduct: return Product(a, b);
    case NodeKind::kQuotient: return Quotient(a, b);
    case NodeKind::kMin: return Min(a, b);
    case NodeKind::kLess: return Less(a, b);
    case NodeKind::kSelect: return Select(a, b, c);
    case NodeKind::kLookup: return Lookup(tables_[constant], a);
    default: return Constant(constant);
  }
}

Formula Algebra::Replace(const Formula& formula, const Replacement& replacement) {
  Memo memo;
  return Replace(formula, replacement, memo).value_or(formula);
}

std::optional<Formula> Algebra::Replace(const Formula& formula, const Replacement& replacement,
                                        Memo& memo) {
  if (formula.is_constant()) return std::nullopt;
  Formula kept = {formula.constant};
  std::optional<Formula> changed;
  for (const Term& term : formula.terms) {
    std::optional<Formula> replaced;
    if (const Entry& atom = atoms_[term.atom]; (atom.contents & replacement.wanted) != 0) {
      replaced = replacement.replace(term.atom, atom);
      if (!replaced) replaced = ReplaceWithin(term.atom, replacement, memo);
    }
    if (replaced) {
      changed =
          changed ? AddScaled(*changed, *replaced, term.factor) : Scale(*replaced, term.factor);
    } else {
      kept.terms.push_back(term);
    }
  }
  return changed ? std::optional(Add(kept, *changed)) : std::nullopt;
}

std::optional<Formula> Algebra::ReplaceWithin(AtomId id, const Replacement& replacement,
                                              Memo& memo) {
  const Atom& atom = atoms_[id];
  if (atom.kind == NodeKind::kCell) return std::nullopt;
  for (const auto& [known, result] : memo) {
    if (known == id) return result;
  }
  ++work_;
  const std::optional<Formula> a = Replace(atom.a, replacement, memo);
  const std::optional<Formula> b = Replace(atom.b, replacement, memo);
  const std::optional<Formula> c = Replace(atom.c, replacement, memo);
  std::optional<Formula> result;
  if (a || b || c) {
    result = Make(atom.kind, a ? *a : atom.a, b ? *b : atom.b, c ? *c : atom.c, atom.offset);
  }
  return memo.emplace_back(id, std::move(result)).second;
}

Formula Algebra::ReplaceCells(const Formula& formula, CellReplacement replacement) {
  const auto replace = [&](AtomId /*id*/, const Atom& atom) {
    return atom.kind == NodeKind::kCell ? replacement(atom.offset) : std::nullopt;
  };
  return Replace(formula, {~AtomMask{0}, replace});
}

bool Algebra::UsesCell(const Formula& formula, absl::FunctionRef<bool(int32_t)> wanted) const {
  return std::ranges::any_of(formula.terms, [&](const Term& term) {
    return std::ranges::any_of(atoms_[term.atom].cells, wanted);
  });
}

const Atom* Algebra::AsAtom(const Formula& formula, NodeKind kind) const {
  if (formula.constant != 0 || formula.terms.size() != 1 || formula.terms[0].factor != 1) {
    return nullptr;
  }
  const Atom& atom = atoms_[formula.terms[0].atom];
  return atom.kind == kind ? &atom : nullptr;
}

Formula Algebra::WithoutSign(const Formula& a) const {
  const uint64_t first = a.is_constant() ? a.constant : a.terms[0].factor;
  return width_.Signed(first) < 0 ? Scale(a, -1) : a;
}

}  // namespace bfbench
