#include "backends/specializer/abstract_tape.h"

#include <algorithm>
#include <cstring>

namespace bfbench::specializer {
namespace {

// An address in bytes has to fit a 32-bit displacement.
constexpr uint64_t kFurthestCell = uint64_t{1} << 27;

}  // namespace

AbstractTape::AbstractTape(const Tape& tape)
    : tape_(tape), width_(tape.width()), mask_(width_.max()) {}

void AbstractTape::Assume(std::span<const Fact> facts) {
  for (const auto& [cell, knowledge] : facts) cell->term = cell->TermFor(knowledge);
}

void AbstractTape::Rest(std::span<const Fact> facts) {
  for (const Fact& fact : facts) fact.cell->term = fact.cell->TermFor(fact.cell->at_rest());
}

AbstractTape::Transaction AbstractTape::Begin() {
  return {undo_.size(), std::exchange(transaction_, ++transaction_count_)};
}

void AbstractTape::Log(AbstractCell& cell) {
  undo_.push_back({&cell, cell.term, cell.transaction, cell.is_overwritten, cell.is_needed});
  cell.transaction = transaction_;
  cell.is_overwritten = cell.is_needed = false;
}

void AbstractTape::RollBack(const Transaction& transaction) {
  for (const auto& [cell, term, earlier, is_overwritten, is_needed] : Touched(transaction)) {
    cell->term = term;
    cell->transaction = earlier;
    cell->is_overwritten = is_overwritten;
    cell->is_needed = is_needed;
  }
  undo_.resize(transaction.first_undo);
  transaction_ = transaction.outer;
}

// No code has touched the cells of a new page, so the real tape still has their values. A page may
// end in the tape's margin, where a value left behind is noticed when the program halts.
AbstractTape::Page& AbstractTape::FindPage(int64_t number, RecentPage& recent) {
  const int64_t first = number * static_cast<int64_t>(std::tuple_size_v<Page>);
  const uint64_t limit = std::min(tape_.cells_each_side(), kFurthestCell);
  if (static_cast<uint64_t>(std::abs(first)) > limit + std::tuple_size_v<Page> ||
      (pages_.size() >= max_pages_ && !pages_by_number_.contains(number))) {
    has_strayed_ = true;
    return stray_page_;
  }
  Page*& page = pages_by_number_[number];
  if (page == nullptr) {
    page = &pages_.emplace_back();
    auto address = static_cast<int32_t>(first);
    for (AbstractCell& cell : *page) {
      cell.term.constant = cell.resting_value = tape_.CellAt(address);
      cell.address = address++;
      cell.first_dependent = -1;
    }
  }
  recent = {number, page};
  return *page;
}

// A cell that is right already is left alone, as a store would cost a page of memory.
void AbstractTape::Materialize() const {
  for (const Page& page : pages_) {
    for (const AbstractCell& cell : page) {
      if (!cell.term.is_known() || tape_.CellAt(cell.address) == cell.term.constant) continue;
      std::memcpy(tape_.origin() + int64_t{cell.address} * width_.bytes(), &cell.term.constant,
                  width_.bytes());
    }
  }
}

}  // namespace bfbench::specializer
