#include "backends/memoizer/memoizer.h"

#include "backends/interpreter.h"

namespace bfbench::memoizer {
namespace {

Side Opposite(Side side) { return side == Side::kLeft ? Side::kRight : Side::kLeft; }

struct Step {
  int64_t ops = 0;
  int64_t trips = 0;
  std::optional<Side> slides_to;  // None if it was cut short.
};

// Interprets the loop at `head` until it ends, or comes to an op that needs a cell outside
// `window`.
template <typename Cell>
Step Interpret(Cursor<Cell> cursor, int32_t head, std::span<const Cell> window, int64_t max_ops,
               Position& position) {
  const Op* const first = cursor.program.ops.data();
  const Op* const last = first + first[head].arg;
  Step step;
  const auto is_outside = [&](int32_t offset) {
    const ptrdiff_t place = cursor.pointer - window.data() + offset;
    if (place < 0) step.slides_to = Side::kLeft;
    if (place >= std::ssize(window)) step.slides_to = Side::kRight;
    return step.slides_to.has_value();
  };

  const Op* op = first + position.index;
  for (; op <= last && step.ops < max_ops; ++op, ++step.ops) {
    if (op->kind != OpKind::kMove && op->kind != OpKind::kEndIf &&
        (is_outside(op->offset) || (op->has_source_cell() && is_outside(op->arg)))) {
      break;
    }
    step.trips += op == last;
    if (op->kind == OpKind::kScan) {
      if (cursor.cell(*op) == static_cast<Cell>(op->value)) continue;
      cursor.pointer += op->arg;
      --op;
    } else if (op->opens() || op->kind == OpKind::kEndLoop) {
      if ((cursor.cell(*op) == 0) == op->opens()) op = first + op->arg;
    } else {
      cursor.Perform(op->kind, *op);
    }
  }
  // A step that ends the loop slides too, so that it is stored like any other.
  if (op > last) step.slides_to = Side::kRight;
  position = {static_cast<int32_t>(op - first), cursor.pointer};
  return step;
}

}  // namespace

template <typename Cell>
Position Memoizer::Run(Cell* pointer, Machine& machine) {
  if (options_.journal != nullptr) options_.journal->activity = Activity::kRunningMemoized;
  const Position end = RunSteps(pointer, machine);
  if (options_.journal != nullptr) options_.journal->activity = Activity::kInterpreting;
  return end;
}

template <typename Cell>
Position Memoizer::RunSteps(Cell* pointer, Machine& machine) {
  const Op& loop = program_.ops[head_];
  // The tested cell is the first to come in, so that most steps are whole trips.
  const Side ahead = stride_ > 0 ? Side::kRight : Side::kLeft;
  auto* const tested = reinterpret_cast<std::byte*>(pointer + loop.offset);
  std::byte* const window = ahead == Side::kRight ? tested - policy_.window().kept
                                                  : tested + sizeof(Cell) - policy_.window().slide;
  policy_.NoteEntry();
  Place place = Enter<Cell>({head_ + 1, pointer}, window, ahead, machine);
  for (;;) {
    place = FollowTable(place);
    Position position = Leave<Cell>(place);
    if (position.index > loop.arg || has_given_up()) return position;

    const Side fresh_side = table_.state(place.state).fresh_side;
    if (table_.is_full()) {
      place = Enter<Cell>(position, place.window, fresh_side, machine);
    } else if (policy_.steps_until_review() > 0) {
      const std::optional<Place> next = Learn<Cell>(place, position, machine);
      if (!next) return position;
      place = *next;
    } else {
      machine.Uninterrupted([this] {
        if (policy_.Review(table_.size())) StartNewTable();
        return absl::OkStatus();
      });
      place = Enter<Cell>(position, place.window, fresh_side, machine);
    }
  }
}

template <typename Cell>
Memoizer::Place Memoizer::Enter(Position position, std::byte* window, Side fresh_side,
                                Machine& machine) {
  if (table_.is_full()) {
    machine.Uninterrupted([this] {
      policy_.NoteFullTable();
      StartNewTable();
      return absl::OkStatus();
    });
  }
  const ptrdiff_t pointer = static_cast<Cell*>(position.pointer) - reinterpret_cast<Cell*>(window);
  const State state = {position.index, static_cast<int32_t>(pointer), fresh_side,
                       Chunk::Load(window + StartOfKept(fresh_side), policy_.window().kept)};
  Place place = {window, 0};
  machine.Uninterrupted([&] { return place.state = table_.Intern(state), absl::OkStatus(); });
  return place;
}

template <typename Cell>
Position Memoizer::Leave(Place place) const {
  const State& state = table_.state(place.state);
  state.kept.Store(place.window + StartOfKept(state.fresh_side), policy_.window().kept);
  return {state.index, reinterpret_cast<Cell*>(place.window) + state.pointer};
}

// Goes on until a step is not in the table, or a review is due.
Memoizer::Place Memoizer::FollowTable(Place place) {
  const auto [kept, slide] = policy_.window();
  const int64_t most_steps = policy_.steps_until_review();
  int32_t fresh_at = StartOfChunk(table_.state(place.state).fresh_side);
  int64_t steps = 0;
  int64_t turns = 0;
  int64_t gain = 0;
  for (; steps < most_steps; ++steps) {
    const auto [step, next] = table_.Find(place.state, Chunk::Load(place.window + fresh_at, slide));
    if (step == nullptr) break;
    place.state = next;
    turns += step->turns;
    gain += step->gain;
    // A branch, which is predicted, so that the next chunk is read before this step is known.
    if (step->slides_to == Side::kRight) {
      step->finished.Store(place.window, slide);
      place.window += slide;
      fresh_at = kept;
    } else {
      step->finished.Store(place.window + kept, slide);
      place.window -= slide;
      fresh_at = 0;
    }
  }
  steps_ += steps;
  policy_.NoteKnownSteps(steps, turns, gain);
  return place;
}

// Makes one step on the tape itself, which `position` follows, and adds it to the table. Gives
// nothing if the step costs more than the loop can afford.
template <typename Cell>
std::optional<Memoizer::Place> Memoizer::Learn(Place place, Position& position, Machine& machine) {
  const Window window = policy_.window();
  const Side fresh_side = table_.state(place.state).fresh_side;
  const Chunk fresh = Chunk::Load(place.window + StartOfChunk(fresh_side), window.slide);
  const Step step =
      Interpret<Cell>({program_, machine, static_cast<Cell*>(position.pointer)}, head_,
                      {reinterpret_cast<Cell*>(place.window), window.bytes() / sizeof(Cell)},
                      policy_.most_ops_in_step(), position);
  if (!step.slides_to) {
    policy_.NoteNewStep(step.ops, 0);
    return std::nullopt;
  }

  const Side side = *step.slides_to;
  const bool turns = side != fresh_side;
  const Transition transition = {
      .fresh = fresh,
      .finished = Chunk::Load(place.window + StartOfChunk(Opposite(side)), window.slide),
      .gain = policy_.GainOfStep(step.trips, turns),
      .from = place.state,
      .slides_to = side,
      .turns = turns};
  policy_.NoteNewStep(step.ops, transition.gain);
  const Place next =
      Enter<Cell>(position, place.window + (side == Side::kRight ? window.slide : -window.slide),
                  side, machine);
  machine.Uninterrupted([&] { return table_.Add(transition, next.state), absl::OkStatus(); });
  return next;
}

// A later run may use the table, so no limit may come between this and a change of the window.
void Memoizer::StartNewTable() {
  options_.context().Record(Rewrite::kWindowChanged, program_.ops[head_].source);
  table_.Clear();
}

template Position Memoizer::Run(uint8_t*, Machine&);
template Position Memoizer::Run(uint16_t*, Machine&);
template Position Memoizer::Run(uint32_t*, Machine&);
template Position Memoizer::Run(uint64_t*, Machine&);

}  // namespace bfbench::memoizer
