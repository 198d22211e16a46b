// Formulas over the values that cells had at some starting point, in a normal form, so that
// different spellings of one computation come out equal.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "frontend/dialect.h"
#include "frontend/update.h"

namespace bfbench {

using AtomId = uint32_t;

struct Term {
  AtomId atom;
  uint64_t factor;

  bool operator==(const Term&) const = default;
};

// constant + the sum of factor * atom. Terms are sorted by atom, and no factor is 0.
struct Formula {
  uint64_t constant = 0;
  absl::InlinedVector<Term, 4> terms = {};

  static Formula Of(AtomId id) {
    Formula formula;
    formula.terms.push_back({id, 1});
    return formula;
  }

  bool is_constant() const { return terms.empty(); }
  bool Is(uint64_t value) const { return is_constant() && constant == value; }
  bool operator==(const Formula&) const = default;
};

// What a sum cannot say: a cell, or a product, quotient, minimum, comparison, choice or look-up.
struct Atom {
  NodeKind kind = NodeKind::kCell;
  int32_t offset = 0;  // Of a cell, or the number of a table.
  Formula a = {};
  Formula b = {};
  Formula c = {};

  bool operator==(const Atom&) const = default;
};

// Builds and simplifies formulas, with the meanings that NodeKind gives them. Equal formulas are
// always equal in value; the reverse holds only often.
class Algebra {
 public:
  // Gives the formula that is to stand for a cell, or nothing to keep the cell.
  using CellReplacement = absl::FunctionRef<std::optional<Formula>(int32_t offset)>;

  explicit Algebra(CellWidth width) : width_(width) {}

  CellWidth width() const { return width_; }
  const Atom& atom(AtomId id) const { return atoms_[id]; }
  const ByteTable& table(int32_t number) const { return tables_[number]; }

  // Formulas can grow without bound, so a caller gives up once this is set. What has been built
  // stays correct. It also bounds the recursion over formulas.
  bool exhausted() const { return atoms_.size() > kMaxAtoms || work_ > kMaxWork; }

  Formula Constant(uint64_t value) const { return {width_.Wrap(value)}; }
  Formula Cell(int32_t offset);
  Formula AddScaled(const Formula& a, const Formula& b, uint64_t factor) const;
  Formula Add(const Formula& a, const Formula& b) const { return AddScaled(a, b, 1); }
  Formula Subtract(const Formula& a, const Formula& b) const { return AddScaled(a, b, -1); }
  Formula Scale(const Formula& a, uint64_t factor) const { return AddScaled({}, a, factor); }
  Formula Plus(Formula a, uint64_t value) const {
    a.constant = width_.Wrap(a.constant + value);
    return a;
  }
  Formula Product(const Formula& a, const Formula& b);
  Formula Quotient(const Formula& a, const Formula& b);
  Formula Min(const Formula& a, const Formula& b);
  Formula Less(const Formula& a, const Formula& b);
  Formula Select(const Formula& test, const Formula& if_nonzero, const Formula& if_zero);
  Formula Lookup(const ByteTable& table, const Formula& a);
  // 1 or 0, written min(a, 1).
  Formula IsNonzero(const Formula& a);

  // Any node but a cell. The constant of a look-up is the number of one of this algebra's tables.
  Formula Make(NodeKind kind, const Formula& a, const Formula& b, const Formula& c,
               uint64_t constant = 0);

  Formula ReplaceCells(const Formula& formula, CellReplacement replacement);

  // Whether `formula` uses a cell whose offset satisfies `wanted`.
  bool UsesCell(const Formula& formula, absl::FunctionRef<bool(int32_t)> wanted) const;

  // Null unless `formula` is exactly one atom of that kind.
  const Atom* AsAtom(const Formula& formula, NodeKind kind) const;

  // Whichever of `a` and -a has a positive first factor: one spelling for a test against zero.
  Formula WithoutSign(const Formula& a) const;

 private:
  // These bound the time that one loop can take. Larger formulas would be too slow to run anyway.
  static constexpr size_t kMaxAtoms = 400;
  static constexpr size_t kMaxWork = 4000;

  // A superset of some atoms, with one bit for all ids that are equal modulo 64.
  using AtomMask = uint64_t;
  static AtomMask MaskOf(AtomId id) { return AtomMask{1} << id % 64; }

  struct Replacement {
    AtomMask wanted;  // An atom that neither is nor contains one of these stays as it is.
    absl::FunctionRef<std::optional<Formula>(AtomId, const Atom&)> replace;
  };

  struct Entry : Atom {
    AtomMask contents;                      // Itself and all the atoms in it.
    absl::InlinedVector<int32_t, 4> cells;  // The offsets of all that it uses, however deep.
  };
  using Memo = absl::InlinedVector<std::pair<AtomId, std::optional<Formula>>, 4>;

  Formula Intern(const Atom& atom);
  Formula Replace(const Formula& formula, const Replacement& replacement);
  // Both give nothing where nothing changes.
  std::optional<Formula> Replace(const Formula& formula, const Replacement& replacement,
                                 Memo& memo);
  std::optional<Formula> ReplaceWithin(AtomId id, const Replacement& replacement, Memo& memo);
  bool IsBoolean(AtomId id) const;
  std::optional<Formula> SelectOnBoolean(const Formula& test, const Formula& if_nonzero,
                                         const Formula& if_zero);
  std::optional<Formula> ExtendChain(const Formula& test, const Formula& difference);
  Formula AssumingZero(const Formula& formula, const Formula& test);
  Formula AssumingNonzero(const Formula& formula, const Formula& test);

  CellWidth width_;
  // Most algebras are small and short-lived, and the heap would be much of their cost.
  std::array<std::byte, 16384> first_memory_;
  std::pmr::monotonic_buffer_resource memory_{first_memory_.data(), first_memory_.size()};
  std::pmr::deque<Entry> atoms_{&memory_};  // References stay valid as it grows.
  absl::InlinedVector<std::pair<int32_t, AtomId>, 32> cell_ids_;
  absl::InlinedVector<AtomId, 32> compound_ids_;
  std::vector<ByteTable> tables_;
  size_t work_ = 0;
};

}  // namespace bfbench
