// Lazy basic block versioning. Versions of one place are told apart by the pointer and by the state
// of the markers. Any other cell on which two arrivals disagree is generalised: it becomes unknown,
// in a new version that serves them both. So each key's versions only get more general, and the
// graph stops growing.
//
// Nothing here is a guess that needs a guard. A cell is known only because every trace that leads
// there has been seen to leave it so.
#include "backends/specializer/tracer.h"

#include <algorithm>

namespace bfbench::specializer {
namespace {

// Estimates, in interpreted ops.
constexpr int64_t kCostPerStep = 2;
constexpr int64_t kCostPerComparedCell = 8;
constexpr int64_t kCostPerTrace = 500;
constexpr int64_t kBytesPerOp = 2;  // Fresh memory costs page faults.

// A routine is seldom used from more frames than this, or for more pages of memory, early in a run.
constexpr int kUsualKeysPerPlace = 4;

// An element of an array has a trace or two for each place that indexes it. If many cells seem
// busy, some are elements after all, and each of those would have the whole graph traced again.
constexpr int kTracesOfBusyCell = 5;
constexpr int kMaxBusyCells = 32;

// A scan tells only these apart.
uint64_t ClassOf(Knowledge knowledge) { return !knowledge ? 2 : *knowledge != 0; }

// A fixed mix, since a seeded hash would make the graph differ from run to run.
uint64_t Scramble(uint64_t number) {
  number *= 0x9e3779b97f4a7c15;
  return (number ^ number >> 29) * 0xbf58476d1ce4e5b9;
}

// Calls `visit` with what `facts` know of each cell that they list, and of each of `others`.
template <typename Visit>
void ForEachCell(std::span<const Fact> facts, std::span<AbstractCell* const> others, Visit visit) {
  for (const auto& [cell, knowledge] : facts) {
    cell->is_listed = true;
    visit(*cell, knowledge);
  }
  for (AbstractCell* cell : others) {
    if (!cell->is_listed) visit(*cell, cell->at_rest());
  }
  for (const Fact& fact : facts) fact.cell->is_listed = false;
}

bool Contradicts(const AbstractCell& cell, Knowledge assumed) {
  return assumed && assumed != KnowledgeOf(cell.term);
}

}  // namespace

Tracer::Tracer(const Program& program, const Options& options, const Tape& tape, const Place& start)
    : program_(program), options_(options), tape_(tape) {
  graph_.versions.push_back(
      {.kind = Version::Kind::kJump, .is_loop_head = false, .traces = {kNone}, .place = start});
}

int64_t Tracer::work_spent() const {
  return kCostPerStep * evaluator_.steps() + kCostPerComparedCell * cells_compared_ +
         kCostPerTrace * std::ssize(graph_.traces) +
         static_cast<int64_t>(bytes_used()) / kBytesPerOp + evaluator_.work_on_summaries();
}

void Tracer::AddTrace(VersionId from, size_t outcome) {
  const int64_t work_before = work_spent();
  const int64_t cost_before = evaluator_.general_cost();
  diverges_ = false;
  tape_.Assume(graph_.versions[from].facts);
  transaction_ = tape_.Begin();
  const Place place = Evaluate(graph_.versions[from], outcome);
  ListRestlessCells(graph_.versions[from]);
  const std::optional<VersionId> to = tape_.has_strayed() ? std::nullopt : Join(from, place);
  if (to) Link(from, outcome, *to, evaluator_.general_cost() - cost_before);

  // A cell may have become a variable since it was logged, so rolling back is not enough.
  tape_.RollBack(transaction_);
  for (AbstractCell* cell : restless_) cell->term = cell->TermFor(cell->at_rest());
  if (diverges_) work_on_divergence_ += work_spent() - work_before;
}

Place Tracer::Evaluate(const Version& from, size_t outcome) {
  residual_.Clear();
  Place place = from.place;
  const bool is_switch = from.kind == Version::Kind::kSwitch;
  if (from.kind != Version::Kind::kJump && outcome < from.traces.size() - 1) {
    tape_.Write(from.test.address, {{}, is_switch ? outcome : from.test.value});
    for (const auto [cell, excess] : from.aliases)
      tape_.Write(cell->address, {{}, outcome + excess});
  }
  // The test is passed here, since the evaluator would stop at it again.
  if (const std::optional<Test> test = evaluator_.TestAt(place)) {
    AbstractCell& tested = tape_.Read(test->address);
    // A jump has no second outcome to take if its test were to become unknown.
    tested.is_scratch |= from.kind == Version::Kind::kJump;
    if (tested.term != Term{{}, test->value}) evaluator_.PassTest(place);
  }
  evaluator_.Run(place, is_switch);
  if (const std::optional<Test> test = evaluator_.TestAt(place)) tape_.Read(test->address);
  return place;
}

void Tracer::ListRestlessCells(const Version& from) {
  restless_.clear();
  for (const AbstractTape::Undo& undo : tape_.Touched(transaction_)) {
    AbstractCell& cell = *undo.cell;
    const Term rest = cell.TermFor(cell.at_rest());
    if (cell.term != rest || undo.term != rest) restless_.push_back(&cell);
    cell.is_scratch |= cell.term == rest && undo.term != rest;
  }
  for (const Fact& fact : from.facts) {
    if (!tape_.IsTouched(*fact.cell)) restless_.push_back(fact.cell);
  }
  cells_compared_ += std::ssize(restless_) + std::ssize(tape_.Touched(transaction_));
}

Tracer::Key Tracer::KeyOf(const Place& place) const {
  uint64_t markers = 0;
  for (const AbstractCell* cell : restless_) {
    const uint64_t now = ClassOf(KnowledgeOf(cell->term));
    if (cell->is_marker && now != ClassOf(cell->at_rest())) {
      markers += Scramble(4 * static_cast<uint64_t>(cell->address) + now + 1);
    }
  }
  return {place.index, place.inner, place.pointer, markers};
}

// Nothing if the trace has to be made again.
std::optional<VersionId> Tracer::Join(VersionId from, const Place& place) {
  const Key key = KeyOf(place);
  std::vector<Fact> facts;
  const auto know = [&](AbstractCell& cell, Knowledge knowledge) {
    if (knowledge != cell.at_rest()) facts.push_back({&cell, knowledge});
  };
  const auto latest = latest_.find(key);
  if (latest == latest_.end()) {
    for (AbstractCell* cell : restless_) know(*cell, KnowledgeOf(cell->term));
    const VersionId added = latest_[key] = AddVersion(place, std::move(facts));
    // The arms of a switch may each have a meeting place of their own, but they are few.
    const bool is_meeting = graph_.versions[from].kind == Version::Kind::kSwitch &&
                            graph_.versions[added].kind == Version::Kind::kJump;
    diverges_ = !is_meeting && ++keys_per_place_[{place.index, place.inner}] > kUsualKeysPerPlace;
    return added;
  }

  if (!MakeVariables(from, latest->second)) return std::nullopt;
  const Version& existing = graph_.versions[latest->second];
  const std::span<const Fact> assumed = existing.facts;
  bool fits = std::ranges::all_of(existing.aliases,
                                  [&](const Alias& alias) { return Holds(alias, existing.test); });
  ForEachCell(assumed, restless_, [&](const AbstractCell& cell, Knowledge knowledge) {
    fits &= !Contradicts(cell, knowledge);
  });
  if (fits) return latest->second;
  ForEachCell(assumed, restless_, [&](AbstractCell& cell, Knowledge knowledge) {
    know(cell, Contradicts(cell, knowledge) ? std::nullopt : knowledge);
  });
  diverges_ = keys_per_place_[{place.index, place.inner}] > kUsualKeysPerPlace;
  return latest->second = AddVersion(place, std::move(facts), &existing);
}

// A cell that has left its resting value for good, as one does when a store first reaches an array,
// would give every place a new version. It becomes unknown in all of them at once instead. False if
// the trace in hand has relied on such a cell.
bool Tracer::MakeVariables(VersionId from, VersionId existing) {
  bool is_valid = true;
  ForEachCell(
      graph_.versions[existing].facts, restless_, [&](AbstractCell& cell, Knowledge assumed) {
        if (cell.is_listed || cell.is_scratch || cell.is_marker || !Contradicts(cell, assumed))
          return;
        if (IsBusy(cell)) {
          cell.is_scratch = true;
          ++busy_cells_;
          return;
        }
        const bool was_at_rest =
            std::ranges::count(graph_.versions[from].facts, &cell, &Fact::cell) == 0;
        is_valid &= !(was_at_rest && cell.is_needed);
        MakeVariable(cell);
      });
  return is_valid;
}

// A cell that many traces use is more likely to be scratch that has not yet come back to rest than
// part of an array. What versions know of it may be what decides a walk, so they keep that.
bool Tracer::IsBusy(const AbstractCell& cell) const {
  int traces = 0;
  for (int32_t next = cell.first_dependent; next != kNone; next = dependents_[next].next) ++traces;
  return traces >= kTracesOfBusyCell && busy_cells_ < kMaxBusyCells;
}

// The real tape has the resting value, as the cell has never been changed there and put back.
// From here on the real tape has the cell wherever it is at rest, which the traces that have
// touched it do not see to. They are dropped, and made again when they are next needed.
void Tracer::MakeVariable(AbstractCell& cell) {
  cell.is_variable = true;
  for (int32_t next = cell.first_dependent; next != kNone; next = dependents_[next].next) {
    const TraceId id = dependents_[next].trace;
    Trace& trace = graph_.traces[id];
    TraceId& link = graph_.versions[trace.from].traces[trace.outcome];
    if (link == id) link = kNone;
    has_dropped_compiled_trace_ |= std::exchange(trace.is_compiled, false);
  }
  options_.context().Record(Rewrite::kVariableFound, 0);
}

VersionId Tracer::AddVersion(const Place& place, std::vector<Fact> facts, const Version* earlier) {
  Version version = {.kind = Version::Kind::kJump, .is_loop_head = false, .place = place};
  if (place.inner < 0 && place.index == std::ssize(program_.ops))
    version.kind = Version::Kind::kEnd;
  version.is_loop_head = place.inner < 0 && version.kind != Version::Kind::kEnd &&
                         program_.ops[place.index].kind == OpKind::kLoop &&
                         evaluator_.HasRepeated(place.index);
  size_t outcomes = 1;
  if (const std::optional<Test> test = evaluator_.TestAt(place)) {
    AbstractCell& tested = tape_.Read(test->address);
    const auto fact = std::ranges::find(facts, &tested, &Fact::cell);
    if (!(fact == facts.end() ? tested.at_rest() : fact->knowledge)) {
      const bool is_switch = (earlier != nullptr && earlier->kind == Version::Kind::kSwitch) ||
                             (options_.passes.Has(Pass::kSwitches) && test->value == 0 &&
                              !tested.term.is_known() && evaluator_.StartsChain(place));
      if (is_switch) options_.context().Record(Rewrite::kChainSwitched, 0);
      version.kind = is_switch ? Version::Kind::kSwitch : Version::Kind::kBranch;
      version.test = *test;
      if (is_switch) version.aliases = earlier != nullptr ? earlier->aliases : AliasesOf(tested);
      std::erase_if(version.aliases, [&](const Alias& alias) { return !Holds(alias, *test); });
      outcomes = is_switch ? kSwitchCases + 1 : 2;
    }
  }
  version.traces.assign(outcomes, kNone);
  version.facts = std::move(facts);
  version.facts.shrink_to_fit();
  bytes_used_ +=
      2 * sizeof version + version.facts.size() * sizeof(Fact) + outcomes * sizeof(TraceId);
  graph_.versions.push_back(std::move(version));
  return static_cast<VersionId>(graph_.versions.size()) - 1;
}

std::vector<Alias> Tracer::AliasesOf(const AbstractCell& tested) {
  std::vector<Alias> aliases;
  const auto consider = [&](AbstractCell& cell) {
    if (&cell == &tested || cell.term.base != tested.term.base) return;
    aliases.push_back({&cell, cell.term.constant - tested.term.constant});
  };
  for (const AbstractTape::Undo& undo : tape_.Touched(transaction_)) consider(*undo.cell);
  return aliases;
}

bool Tracer::Holds(const Alias& alias, const Test& test) {
  const Term& tested = tape_.Read(test.address).term;
  return alias.cell->term == Term{tested.base, tape_.width().Wrap(tested.constant + alias.excess)};
}

void Tracer::Link(VersionId from, size_t outcome, VersionId to, int64_t general_cost) {
  const auto id = static_cast<TraceId>(graph_.traces.size());
  const auto depend_on = [&](AbstractCell& cell) {
    if (cell.is_variable || cell.is_scratch || cell.is_marker) return;
    dependents_.push_back({id, cell.first_dependent});
    cell.first_dependent = static_cast<int32_t>(dependents_.size()) - 1;
    bytes_used_ += 2 * sizeof(Dependent);
  };
  std::vector<int32_t> discarded;
  for (const AbstractTape::Undo& undo : tape_.Touched(transaction_)) depend_on(*undo.cell);

  std::vector<AbstractCell*> stored;
  ForEachCell(graph_.versions[to].facts, restless_, [&](AbstractCell& cell, Knowledge assumed) {
    if (assumed || cell.term == Term{lir::Cell(cell.address)}) return;
    stored.push_back(&cell);
    depend_on(cell);
  });
  for (const AbstractTape::Undo& undo : tape_.Touched(transaction_)) {
    if (!undo.term.is_known() && undo.cell->term.is_known() &&
        std::ranges::count(stored, undo.cell) == 0) {
      discarded.push_back(undo.cell->address);
    }
  }

  const lir::Block& block = residual_.Finish(stored);
  bytes_used_ += 2 * sizeof(Trace) + block.code.size() * sizeof(lir::Instruction);
  graph_.traces.push_back({from, to, static_cast<uint32_t>(outcome), block.value_count, block.code,
                           std::move(discarded), general_cost});
  graph_.versions[from].traces[outcome] = id;
}

void Tracer::Materialize(VersionId version) {
  tape_.Assume(graph_.versions[version].facts);
  tape_.Materialize();
  tape_.Rest(graph_.versions[version].facts);
}

}  // namespace bfbench::specializer
