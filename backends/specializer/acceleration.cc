// The `leap` pass does the like for general code, where it has to guard against all that it does
// not know. Here the markers and scratch cells are known, so a loop that carries a value across
// scans, a unit at a time, is seen to be a multiplication, and an add with a carry needs no guard.
//
// A first trip finds the cells that change. A second runs with a symbol in each of those. If every
// symbol gains an amount that depends on no symbol, and every other cell ends as it began, then all
// trips along the path do the same. The path lasts until the first of its conditions reaches zero.
#include "backends/specializer/acceleration.h"

#include <algorithm>

namespace bfbench::specializer {
namespace {

constexpr size_t kMaxCounters = 16;

// A cell that changes on every trip.
struct Counter {
  int32_t address;
  lir::Operand symbol = {};
  uint64_t step = 0;                                                    // The constant part.
  absl::InlinedVector<std::pair<lir::Operand, int32_t>, 1> terms = {};  // The rest: base, factor.
};

class Acceleration {
 public:
  Acceleration(AbstractTape& tape, Residual& residual) : tape_(tape), residual_(residual) {}

  bool Run(TripRunner run_trip) {
    return Try(run_trip, &Acceleration::FindCounters) && Try(run_trip, &Acceleration::FindSteps) &&
           Apply();
  }

 private:
  using Trial = std::span<const AbstractTape::Undo>;

  bool Try(TripRunner run_trip, bool (Acceleration::*examine)(Trial)) {
    const size_t code_size = residual_.size();
    const AbstractTape::Transaction trial = tape_.Begin();
    for (Counter& counter : counters_) {
      tape_.Write(counter.address, {counter.symbol = residual_.NewSymbol()});
    }
    conditions_.clear();
    const bool works =
        run_trip(conditions_) && !tape_.has_strayed() && (this->*examine)(tape_.Touched(trial));
    tape_.RollBack(trial);
    tape_.ForgiveStraying();
    residual_.Truncate(code_size);
    return works;
  }

  bool FindCounters(Trial trial) {
    for (const AbstractTape::Undo& before : trial) {
      if (before.cell->term != before.term) counters_.push_back({before.cell->address});
    }
    return !counters_.empty() && counters_.size() <= kMaxCounters;
  }

  bool FindSteps(Trial trial) {
    // The counters were touched first, to be given their symbols.
    for (size_t index = 0; index < counters_.size(); ++index) {
      if (!FindStep(counters_[index], trial[index].cell->term)) return false;
    }
    for (const AbstractTape::Undo& before : trial.subspan(counters_.size())) {
      if (before.cell->term != before.term) return false;
      unchanged_.push_back(before.cell->address);
    }
    return std::ranges::all_of(conditions_, [&](const Term& condition) {
      const Counter* counter = CounterIn(condition);
      return counter == nullptr ? IsInvariant(condition.base)
                                : counter->terms.empty() && counter->step % 2 == 1;
    });
  }

  bool FindStep(Counter& counter, const Term& end) const {
    counter.step = end.constant;
    for (lir::Operand sum = end.base; sum != counter.symbol;) {
      const lir::Instruction* add = IsInvariant(sum) ? nullptr : residual_.DefinitionOf(sum);
      if (add == nullptr || add->opcode != lir::Opcode::kAdd) return false;
      auto [rest, term, factor] = add->operands;
      if (factor.Is(1) && IsInvariant(rest)) std::swap(rest, term);
      if (!IsInvariant(term) || term.is_constant()) return false;
      counter.terms.emplace_back(term, factor.number);
      sum = rest;
    }
    return true;
  }

  bool IsInvariant(lir::Operand base) const {
    return !base.is_value() || base.number < first_new_value_;
  }

  const Counter* CounterIn(const Term& term) const {
    const auto* found = std::ranges::find(counters_, term.base, &Counter::symbol);
    return found == counters_.end() ? nullptr : found;
  }

  bool Apply() {
    const std::optional<Term> trips = CountTrips();
    if (!trips) return false;
    // Reading a cell records that the trace relies on it.
    for (const int32_t address : unchanged_) tape_.Read(address);
    for (const Counter& counter : counters_) {
      Term step = {{}, counter.step};
      for (const auto& [base, factor] : counter.terms) step = residual_.Sum(step, {base}, factor);
      const Term start = tape_.Read(counter.address).term;
      const auto* last = std::ranges::find_if(limits_, [&](const Limit& limit) {
        return limit.counter == &counter && limit.trips == *trips;
      });
      tape_.Write(
          counter.address,
          last != limits_.end() ? Term{{}, -last->excess}
          : step.is_known()
              ? residual_.Sum(start, *trips, step.constant)
              : residual_.Sum(start, residual_.Compute(lir::Opcode::kProduct, {*trips, step}), 1));
    }
    return true;
  }

  // A value that steps by an odd amount reaches zero after a number of trips that its inverse
  // gives.
  std::optional<Term> CountTrips() {
    std::optional<Term> trips;
    for (const Term& condition : conditions_) {
      const Counter* counter = CounterIn(condition);
      if (counter == nullptr) continue;
      const Term first =
          residual_.Sum(tape_.Read(counter->address).term, {{}, condition.constant}, 1);
      const Term limit = residual_.Sum({}, first, tape_.width().Inverse(-counter->step));
      limits_.push_back({counter, limit, condition.constant});
      trips = trips ? residual_.Compute(lir::Opcode::kMin, {*trips, limit}) : limit;
    }
    for (const Term& condition : conditions_) {
      if (!trips || CounterIn(condition) != nullptr) continue;
      trips = residual_.Compute(lir::Opcode::kSelect, {condition, *trips, Term()});
    }
    return trips == Term() ? std::nullopt : trips;
  }

  // After that many trips, that counter plus `excess` is zero.
  struct Limit {
    const Counter* counter;
    Term trips;
    uint64_t excess;
  };

  AbstractTape& tape_;
  Residual& residual_;
  const int32_t first_new_value_ = residual_.value_count();
  absl::InlinedVector<Counter, 4> counters_;
  absl::InlinedVector<int32_t, 64> unchanged_;
  Conditions conditions_;
  absl::InlinedVector<Limit, 4> limits_;
};

}  // namespace

bool Accelerate(AbstractTape& tape, Residual& residual, TripRunner run_trip) {
  return !tape.has_strayed() && Acceleration(tape, residual).Run(run_trip);
}

}  // namespace bfbench::specializer
