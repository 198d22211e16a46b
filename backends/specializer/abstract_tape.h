// The tape as the partial evaluator sees it: each cell, by its absolute address, is either a known
// constant or a value that only the running code will have.
//
// Every cell has a resting state, which is at first the constant that the real tape held when the
// specialiser started. A state of the whole tape is then a short list of the cells that differ.
#pragma once

#include <array>
#include <deque>
#include <span>
#include <vector>

#include "backends/jit/lir/lir.h"
#include "backends/runtime/tape.h"
#include "frontend/hash_map.h"

namespace bfbench::specializer {

// base + constant. The base is none, a value, or a cell as it was when the trace began.
struct Term {
  lir::Operand base = {};
  uint64_t constant = 0;  // Wrapped to the cell width.

  bool is_known() const { return base.is_none(); }
  bool operator==(const Term&) const = default;
};

// What is known of a cell between traces: its constant, or nothing if the real tape has its value.
using Knowledge = std::optional<uint64_t>;

inline Knowledge KnowledgeOf(const Term& term) {
  return term.is_known() ? Knowledge(term.constant) : std::nullopt;
}

struct AbstractCell {
  Term term;
  uint64_t resting_value;  // Unless it is a variable.
  int32_t address;
  uint32_t transaction;  // The latest to touch it. The next two flags are about that one.
  bool is_overwritten;
  bool is_needed;  // Its old value has been used.

  bool is_variable;  // It rests on the real tape.
  bool is_marker;    // A long scan has tested it.
  bool is_scratch;   // It has left its resting state and come back.
  bool is_listed;    // Only for the moment, while states are compared.
  int32_t first_dependent;

  Knowledge at_rest() const { return is_variable ? std::nullopt : Knowledge(resting_value); }
  Term TermFor(Knowledge knowledge) const {
    return knowledge ? Term{{}, *knowledge} : Term{lir::Cell(address)};
  }
};

// A cell that is not at rest.
struct Fact {
  AbstractCell* cell;
  Knowledge knowledge;
};

class AbstractTape {
 public:
  // What a cell was before a transaction touched it.
  struct Undo {
    AbstractCell* cell;
    Term term;
    uint32_t transaction;
    bool is_overwritten;
    bool is_needed;
  };

  // Changes are made within a transaction, which is always rolled back. Transactions nest.
  struct Transaction {
    size_t first_undo;
    uint32_t outer;
  };

  explicit AbstractTape(const Tape& tape);

  CellWidth width() const { return width_; }
  size_t bytes_used() const { return pages_.size() * sizeof(Page); }

  // Whether a cell past the tape's limit has been touched. Nothing done since then is valid.
  bool has_strayed() const { return has_strayed_; }
  void ForgiveStraying() { has_strayed_ = false; }

  // Until this is called again, touching more new pages than that counts as straying.
  void LimitGrowth(size_t pages) { max_pages_ = pages_.size() + pages; }
  static constexpr size_t kAnyGrowth = std::numeric_limits<uint32_t>::max();

  // Goes from rest to a state, and back.
  void Assume(std::span<const Fact> facts);
  void Rest(std::span<const Fact> facts);

  Transaction Begin();
  std::span<const Undo> Touched(const Transaction& transaction) const {
    return std::span(undo_).subspan(transaction.first_undo);
  }
  void RollBack(const Transaction& transaction);

  // Leaves no record that a trace relies on the cell, which only a marker can do without.
  AbstractCell& Peek(int64_t address) {
    const int64_t number = address >> kPageBits;
    // Strides are often multiples of a large power of two, so the upper bits are mixed in.
    RecentPage& recent = recent_[(number ^ number >> 8) % recent_.size()];
    Page& page = recent.number == number ? *recent.page : FindPage(number, recent);
    return page[address % std::tuple_size_v<Page>];
  }

  AbstractCell& Read(int64_t address) {
    AbstractCell& cell = Touch(address);
    cell.is_needed |= !cell.is_overwritten;
    return cell;
  }

  void Add(int64_t address, uint64_t amount) {
    AbstractCell& cell = Read(address);
    cell.term.constant = (cell.term.constant + amount) & mask_;
  }

  void Write(int64_t address, Term term) {
    AbstractCell& cell = Touch(address);
    cell.is_overwritten = true;
    cell.term = {term.base, term.constant & mask_};
  }

  bool IsTouched(const AbstractCell& cell) const { return cell.transaction == transaction_; }

  // Puts the constants on the real tape.
  void Materialize() const;

 private:
  // Walks touch a few cells every few hundred, so larger pages would be mostly waste.
  static constexpr int kPageBits = 4;
  using Page = std::array<AbstractCell, size_t{1} << kPageBits>;

  struct RecentPage {
    int64_t number = std::numeric_limits<int64_t>::min();
    Page* page = nullptr;
  };

  AbstractCell& Touch(int64_t address) {
    AbstractCell& cell = Peek(address);
    if (cell.transaction != transaction_) Log(cell);
    return cell;
  }

  Page& FindPage(int64_t number, RecentPage& recent);
  void Log(AbstractCell& cell);

  const Tape& tape_;
  CellWidth width_;
  uint64_t mask_;
  std::deque<Page> pages_;
  HashMap<int64_t, Page*> pages_by_number_;
  std::array<RecentPage, 1024> recent_;
  Page stray_page_ = {};  // Stands for every page past the limit.
  size_t max_pages_ = kAnyGrowth;
  bool has_strayed_ = false;

  std::vector<Undo> undo_;
  uint32_t transaction_ = 0;
  uint32_t transaction_count_ = 0;
};

}  // namespace bfbench::specializer
