#include "frontend/analysis/tabulation.h"

#include <algorithm>
#include <numeric>

#include "frontend/hash_map.h"

namespace bfbench {
namespace {

// What a factor that varies with the key costs: a table of its own, and a product.
constexpr int kStepsPerFactor = 2;
// Steps are counted once for each use of a shared atom, so the count is capped against overflow.
constexpr int kMaxSteps = 1000;

ByteTable Filled(uint8_t value) {
  ByteTable table;
  table.fill(value);
  return table;
}

// How a formula depends on its key, which is a cell or a sum of cells.
struct Dependence {
  Formula key = {};  // 0 where there is none.
  int steps = 0;     // That the key decides.
  bool on_key_alone = true;

  void Include(const Dependence& part) {
    if (key.is_constant() && on_key_alone) key = part.key;
    const bool same_key = part.key.is_constant() || part.key == key;
    on_key_alone &= same_key && part.on_key_alone;
    if (same_key) steps = std::min(steps + part.steps, kMaxSteps);
  }
};

// A formula for each value of a key: `own`, plus other atoms, each times its factor.
struct Expansion {
  ByteTable own = {};
  std::vector<std::pair<AtomId, ByteTable>> factors = {};

  void AddScaled(const Expansion& other, const ByteTable& scale) {
    const auto add = [scale](ByteTable& sum, const ByteTable part) {
      for (size_t key = 0; key < sum.size(); ++key) sum[key] += part[key] * scale[key];
    };
    add(own, other.own);
    for (const auto& [atom, factor] : other.factors) {
      auto same = std::ranges::find(factors, atom, &std::pair<AtomId, ByteTable>::first);
      if (same == factors.end()) same = factors.insert(same, {atom, {}});
      add(same->second, factor);
    }
  }
};

class Tabulator {
 public:
  Tabulator(Algebra& algebra, int fewest_steps) : algebra_(algebra), fewest_steps_(fewest_steps) {}

  Formula Tabulated(Formula formula) {
    if (CellsOf(formula).terms.size() == formula.terms.size()) return formula;
    Formula done;
    while (!formula.is_constant()) {
      const Formula key = DependenceOf(formula.terms.back().atom).key;
      Formula part = {formula.constant};
      int steps = 0;
      for (const Term& term : formula.terms) {
        const Dependence dependence = DependenceOf(term.atom);
        if (dependence.key != key) continue;
        part.terms.push_back(term);
        steps += dependence.steps;
      }
      formula = algebra_.Subtract(formula, part);
      const std::optional<Formula> tables = AsTables(part, key, steps);
      done = algebra_.Add(done, tables ? *tables : WithOperandsTabulated(part));
    }
    return algebra_.Add(done, formula);
  }

 private:
  std::optional<Formula> AsTables(const Formula& part, const Formula& key, int steps) {
    if (steps < fewest_steps_ || key.is_constant()) return std::nullopt;
    const Expansion expansion = Expand(part, key);
    for (const auto& [atom, factor] : expansion.factors) {
      if (factor != Filled(factor[0])) steps -= kStepsPerFactor;
    }
    if (steps < fewest_steps_) return std::nullopt;
    Formula sum = algebra_.Lookup(expansion.own, key);
    for (const auto& [atom, factor] : expansion.factors) {
      sum = algebra_.Add(sum, algebra_.Product(algebra_.Lookup(factor, key), TabulatedAtom(atom)));
    }
    return sum;
  }

  Formula TabulatedAtom(AtomId id) {
    if (!tabulated_.contains(id)) tabulated_.emplace(id, Tabulated(Formula::Of(id)));
    return tabulated_.at(id);
  }

  Formula WithOperandsTabulated(const Formula& formula) {
    Formula sum = {formula.constant};
    for (const auto [id, factor] : formula.terms) {
      if (!rebuilt_.contains(id)) {
        const Atom& atom = algebra_.atom(id);
        const Atom same = {atom.kind, atom.offset, Tabulated(atom.a), Tabulated(atom.b),
                           Tabulated(atom.c)};
        rebuilt_.emplace(id, same == atom
                                 ? Formula::Of(id)
                                 : algebra_.Make(same.kind, same.a, same.b, same.c, same.offset));
      }
      sum = algebra_.AddScaled(sum, rebuilt_.at(id), factor);
    }
    return sum;
  }

  // The terms that are plain cells.
  Formula CellsOf(const Formula& formula) const {
    Formula cells;
    for (const Term& term : formula.terms) {
      if (algebra_.atom(term.atom).kind == NodeKind::kCell) cells.terms.push_back(term);
    }
    return cells;
  }

  Formula KeyOf(const Formula& cells) const {
    return cells.terms.size() == 1 ? Formula::Of(cells.terms[0].atom) : algebra_.WithoutSign(cells);
  }

  void AddOperand(const Formula& formula, Dependence& dependence) {
    dependence.Include({KeyOf(CellsOf(formula))});
    for (const Term& term : formula.terms) {
      if (algebra_.atom(term.atom).kind != NodeKind::kCell) {
        dependence.Include(DependenceOf(term.atom));
      }
    }
  }

  // A choice or a product has a key as soon as its test or one side depends on that alone.
  Dependence DependenceOf(AtomId id) {
    const Atom& atom = algebra_.atom(id);
    if (atom.kind == NodeKind::kCell) return {Formula::Of(id)};
    if (const auto known = dependences_.find(id); known != dependences_.end()) return known->second;

    // A table takes in for free whatever is done before or after it, and beats any division.
    const bool is_enough = atom.kind == NodeKind::kLookup || atom.kind == NodeKind::kQuotient;
    Dependence dependence = {.steps = is_enough ? fewest_steps_ : 1};
    const Formula& leader = LeaderOf(atom);
    AddOperand(leader, dependence);
    const bool leads = dependence.on_key_alone &&
                       (atom.kind == NodeKind::kSelect || atom.kind == NodeKind::kProduct);
    AddOperand(&leader == &atom.a ? atom.b : atom.a, dependence);
    AddOperand(atom.c, dependence);
    if (!dependence.on_key_alone && !leads) dependence = {.on_key_alone = false};
    return dependences_[id] = dependence;
  }

  // The operand that gives an atom its key.
  const Formula& LeaderOf(const Atom& atom) const {
    const bool is_table_second = algebra_.AsAtom(atom.b, NodeKind::kLookup) != nullptr;
    return atom.kind == NodeKind::kProduct && is_table_second ? atom.b : atom.a;
  }

  Expansion Expand(const Formula& formula, const Formula& key) {
    Expansion sum = {Filled(formula.constant)};
    const Formula cells = CellsOf(formula);
    const bool cells_are_key = cells.terms.size() > 1 && KeyOf(cells) == key;
    if (cells_are_key) sum.AddScaled(Identity(), Filled(cells == key ? 1 : -1));
    for (const Term& term : formula.terms) {
      if (cells_are_key && algebra_.atom(term.atom).kind == NodeKind::kCell) continue;
      sum.AddScaled(ExpandAtom(term.atom, key), Filled(term.factor));
    }
    return sum;
  }

  Expansion ExpandAtom(AtomId id, const Formula& key) {
    if (DependenceOf(id).key != key) return {.factors = {{id, Filled(1)}}};
    const Atom& atom = algebra_.atom(id);
    if (atom.kind == NodeKind::kCell) return Identity();
    if (const auto known = expansions_.find(id); known != expansions_.end()) return known->second;

    const Formula& leader = LeaderOf(atom);
    ByteTable values = Expand(leader, key).own;
    Expansion result;
    if (atom.kind == NodeKind::kProduct) {
      result.AddScaled(Expand(&leader == &atom.a ? atom.b : atom.a, key), values);
    } else if (atom.kind == NodeKind::kSelect) {
      for (uint8_t& value : values) value = value != 0 ? 1 : 0;
      result.AddScaled(Expand(atom.b, key), values);
      for (uint8_t& value : values) value ^= 1;
      result.AddScaled(Expand(atom.c, key), values);
    } else if (atom.kind == NodeKind::kLookup) {
      const ByteTable& table = algebra_.table(atom.offset);
      std::ranges::transform(values, result.own.begin(), [&](uint8_t a) { return table[a]; });
    } else {
      std::ranges::transform(
          values, Expand(atom.b, key).own, result.own.begin(),
          [&](uint8_t a, uint8_t b) { return Compute<uint8_t>(atom.kind, a, b, 0, 0); });
    }
    return expansions_[id] = result;
  }

  static Expansion Identity() {
    Expansion identity;
    std::iota(identity.own.begin(), identity.own.end(), 0);
    return identity;
  }

  Algebra& algebra_;
  int fewest_steps_;
  HashMap<AtomId, Dependence> dependences_;
  HashMap<AtomId, Expansion> expansions_;  // Each by its own key.
  HashMap<AtomId, Formula> tabulated_;
  HashMap<AtomId, Formula> rebuilt_;
};

}  // namespace

bool Tabulate(Algebra& algebra, std::vector<Assignment>& assignments, int fewest_steps) {
  if (algebra.width().bits() != 8) return false;
  Tabulator tabulator(algebra, fewest_steps);
  bool changed = false;
  for (Assignment& assignment : assignments) {
    Formula tabulated = tabulator.Tabulated(assignment.value);
    changed |= tabulated != assignment.value;
    assignment.value = std::move(tabulated);
  }
  return changed;
}

}  // namespace bfbench
