#include "backends/specializer/evaluator.h"

#include <algorithm>

namespace bfbench::specializer {
namespace {

// An estimate: a node of an update takes as long as this many plain ops.
constexpr int64_t kStepsPerNode = 16;

// An if that steers by scanning takes up to two steps. A longer scan is looking for a marker.
constexpr int64_t kFewestStepsToMarker = 3;

// Sibling traces that have taken this many steps each are worth a meeting place.
constexpr int64_t kFewestStepsBeforeMeeting = 256;
// So many traces leave a loop of this size that what follows it is best traced once.
constexpr int64_t kFewestOpsBeforeMeeting = 4000;

constexpr int32_t kMaxOpsInWalk = 64;

constexpr int kMaxFailedAccelerations = 2;  // In a row, on entering one loop.

int32_t& CounterOf(Place& place) { return place.inner < 0 ? place.index : place.inner; }

// A multiplication keeps its test only because its targets are far away and might be off the tape.
// With the pointer known, the abstract tape sees to that.
bool IsHarmlessOnZero(const Program& code, const Op& head) {
  return std::all_of(&head + 1, &code.ops[head.arg], [&](const Op& op) {
    return op.kind == OpKind::kMulAdd
               ? op.arg == head.offset
               : op.kind == OpKind::kSet && op.offset == head.offset && op.value == 0;
  });
}

}  // namespace

Evaluator::Evaluator(const Program& program, const Options& options, AbstractTape& tape,
                     Residual& residual)
    : program_(program),
      options_(options),
      tape_(tape),
      residual_(residual),
      summaries_(program, options),
      notes_(static_cast<LoopNotes*>(std::calloc(program.ops.size() + 1, sizeof(LoopNotes))),
             std::free) {
  if (notes_ == nullptr) throw std::bad_alloc();
}

const Program& Evaluator::CodeAt(const Place& place) const {
  return place.inner < 0 ? program_ : *summaries_.at(notes_[place.index].summary).program;
}

// All summaries share one set of notes, as the evaluator is in only one at a time.
Evaluator::LoopNotes& Evaluator::NotesOf(const Place& place) {
  return place.inner < 0 ? notes_[place.index] : inner_notes_[place.inner % inner_notes_.size()];
}

std::optional<Test> Evaluator::TestAt(const Place& place) const {
  const std::vector<Op>& ops = CodeAt(place).ops;
  const size_t index = place.inner < 0 ? place.index : place.inner;
  if (index == ops.size() || !(ops[index].opens() || ops[index].kind == OpKind::kScan)) {
    return std::nullopt;
  }
  return Test{place.pointer + ops[index].offset, tape_.width().Wrap(ops[index].value)};
}

void Evaluator::PassTest(Place& place) {
  const Op& op = CodeAt(place).ops[CounterOf(place)];
  if (op.kind == OpKind::kScan) {
    place.pointer += op.arg;
    return;
  }
  LoopNotes& notes = NotesOf(place);
  notes.trip_pointer = static_cast<int32_t>(place.pointer);
  notes.journeys_before_trip = journeys_;
  ++CounterOf(place);
}

void Evaluator::Run(Place& place, bool follows_switch) {
  Run(place, follows_switch ? Mode::kTraceAfterSwitch : Mode::kTrace, kMaxStepsInTrace);
}

// Also stops on coming to the op at `last_index`.
void Evaluator::Run(Place& place, Mode mode, int64_t max_steps, int32_t last_index) {
  const int64_t first_step = steps_;
  const int64_t last_step = first_step + max_steps;
  for (bool goes_on = true; goes_on && steps_ < last_step;) {
    const Program& code = CodeAt(place);
    const Op* const first = code.ops.data();
    const Op* const last = first + (last_index < 0 ? std::ssize(code.ops) : last_index);
    const Op* op = first + CounterOf(place);
    int64_t pointer = place.pointer;

    // What needs no decision on where to go next is done here, without going through `place`.
    int64_t steps = steps_;
    for (; op != last; ++op, ++steps) {
      const int64_t address = pointer + op->offset;
      if (op->kind == OpKind::kAdd) {
        tape_.Add(address, op->value);
      } else if (op->kind == OpKind::kMove) {
        pointer += op->arg;
      } else if (op->kind == OpKind::kSet) {
        tape_.Write(address, {{}, static_cast<uint64_t>(op->value)});
      } else if (op->has_source_cell()) {
        const Term source = tape_.Read(pointer + op->arg).term;
        if (op->kind == OpKind::kMulAdd && source.is_known()) {
          if (source.constant != 0) tape_.Add(address, source.constant * op->value);
          continue;
        }
        const Term base = op->kind == OpKind::kMulAdd ? tape_.Read(address).term : Term();
        tape_.Write(address, residual_.Sum(base, source, op->value));
      } else if (op->kind == OpKind::kScan) {
        // A scan that steers an if ends within a step.
        const Term wanted = {{}, tape_.width().Wrap(op->value)};
        const Term first_cell = tape_.Read(address).term;
        if (first_cell == wanted) continue;
        if (!first_cell.is_known() || tape_.Read(address + op->arg).term != wanted) break;
        pointer += op->arg;
      } else if (op->kind == OpKind::kEndIf) {
        continue;
      } else if ((op->opens() || op->closes()) && tape_.Read(address).term == Term()) {
        if (op->opens()) {
          op = first + op->arg;
        } else if (mode != Mode::kProbe && op - first - op->arg >= kFewestOpsBeforeMeeting &&
                   steps - first_step >= kFewestStepsBeforeMeeting) {
          ++op;
          goes_on = false;
          break;
        }
      } else {
        break;
      }
    }
    general_cost_ += ++steps - steps_;
    steps_ = steps;
    place.pointer = pointer;
    CounterOf(place) = static_cast<int32_t>(op - first);
    residual_.SetOrigin(std::min<int32_t>(place.index, std::ssize(program_.ops) - 1));

    if (!goes_on) return;
    if (op == last) {
      if (place.inner < 0) return;
      const Op& head = program_.ops[place.index];
      place = {head.arg + 1, -1, pointer - head.offset};
      continue;
    }
    switch (op->kind) {
      case OpKind::kScan: goes_on = Scan(*op, place, last_step); continue;
      case OpKind::kIf:
      case OpKind::kLoop: goes_on = EnterLoop(place, mode, steps_ - first_step); continue;
      case OpKind::kEndLoop: goes_on = RepeatLoop(place, mode); continue;
      case OpKind::kUpdate:
        residual_.Update(code, *op, pointer);
        steps_ += kStepsPerNode * std::ssize(code.updates[op->arg].nodes);
        general_cost_ += std::ssize(code.updates[op->arg].nodes);
        break;
      case OpKind::kRead:
      case OpKind::kWrite:
        if (mode == Mode::kProbe) return;
        op->kind == OpKind::kRead ? residual_.Read(pointer + op->offset)
                                  : residual_.Write(pointer + op->offset);
        break;
      default: std::abort();  // Neither `tiered` nor a summary gives it any other.
    }
    ++CounterOf(place);
  }
}

// This and the next two return whether the trace goes on.
bool Evaluator::Scan(const Op& scan, Place& place, int64_t last_step) {
  const Term wanted = {{}, tape_.width().Wrap(scan.value)};
  const int64_t start = place.pointer + scan.offset;
  int64_t length = 0;
  bool are_markers = true;
  const AbstractCell* cell = nullptr;
  for (const int64_t longest = last_step - steps_;; ++length) {
    cell = &tape_.Peek(start + length * scan.arg);
    are_markers &= cell->is_marker;
    if (!cell->term.is_known() || cell->term == wanted || length >= longest) break;
  }
  const bool is_found = cell->term == wanted;
  const bool is_long = length >= kFewestStepsToMarker;
  for (int64_t step = 0; !are_markers && step <= length; ++step) {
    tape_.Read(start + step * scan.arg).is_marker |= is_long;
  }
  if (is_long) ++journeys_;
  steps_ += length;
  // Native code takes vectors to a long scan.
  constexpr int64_t kScalarSteps = 16;
  general_cost_ += std::min(length, kScalarSteps + length / kScalarSteps);
  place.pointer += length * scan.arg;
  if (is_found) ++CounterOf(place);
  return is_found;
}

// The tested cell is not known to be zero.
bool Evaluator::EnterLoop(Place& place, Mode mode, int64_t steps_taken) {
  const Op& head = CodeAt(place).ops[CounterOf(place)];
  if (head.kind == OpKind::kIf && IsHarmlessOnZero(CodeAt(place), head)) {
    ++CounterOf(place);
    return true;
  }
  if (place.inner < 0 && head.kind == OpKind::kLoop) {
    if (mode != Mode::kProbe && EnterSummary(place, /*may_make_it=*/false)) return true;
    uint8_t& failures = notes_[place.index].failed_accelerations;
    if (failures < kMaxFailedAccelerations) failures = Accelerate(place) ? 0 : failures + 1;
    if (SkipIfDone(place)) return true;
    // The way back from a walk is the same whatever was done at its end.
    const bool is_walk = head.arg - place.index <= kMaxOpsInWalk &&
                         program_.ops[head.arg - 1].kind == OpKind::kMove &&
                         std::none_of(&head + 1, &program_.ops[head.arg - 1],
                                      [](const Op& op) { return !op.is_arithmetic(); }) &&
                         notes_[place.index].has_repeated;
    if (mode == Mode::kTraceAfterSwitch && is_walk && steps_taken >= kFewestStepsBeforeMeeting) {
      return false;
    }
  }
  if (!tape_.Read(place.pointer + head.offset).term.is_known()) return false;
  PassTest(place);
  return true;
}

// A loop that goes round in place ends the trace, or it would be unrolled for as long as it runs.
bool Evaluator::RepeatLoop(Place& place, Mode mode) {
  const Op& end = CodeAt(place).ops[CounterOf(place)];
  CounterOf(place) = end.arg;
  LoopNotes& notes = NotesOf(place);
  notes.has_repeated = true;
  if (place.pointer == notes.trip_pointer) {
    if (place.inner >= 0) return false;
    // A loop that goes on after acceleration, as one that divides does, may yet have a summary. But
    // the passes cannot see through a long scan or a walk.
    const bool has_journeyed = notes.journeys_before_trip != journeys_;
    const bool is_accelerated = Accelerate(place);
    if (is_accelerated && SkipIfDone(place)) return true;
    return mode != Mode::kProbe && EnterSummary(place, is_accelerated && !has_journeyed);
  }
  ++journeys_;
  if (!tape_.Read(place.pointer + end.offset).term.is_known()) return false;
  PassTest(place);
  return true;
}

// Goes past a loop whose cell is known to be zero.
bool Evaluator::SkipIfDone(Place& place) {
  const Op& head = program_.ops[place.index];
  if (tape_.Read(place.pointer + head.offset).term != Term()) return false;
  place.index = head.arg + 1;
  return true;
}

bool Evaluator::EnterSummary(Place& place, bool may_make_it) {
  LoopNotes& notes = notes_[place.index];
  if (!std::exchange(notes.has_looked_for_summary, true))
    notes.summary = summaries_.Of(place.index);
  if (notes.summary < 0) return false;
  if (may_make_it) summaries_.Make(notes.summary, place.index);
  if (!summaries_.at(notes.summary).program) return false;
  place = {place.index, 0, place.pointer + program_.ops[place.index].offset};
  return true;
}

}  // namespace bfbench::specializer
