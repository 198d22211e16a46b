#include "backends/jit/layout.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace bfbench {
namespace {

// What is assumed without a profile.
constexpr double kUsualTrips = 4;
constexpr double kUsualScanSteps = 3;

constexpr double kRarelyEntered = 0.2;
constexpr double kRarelyRepeats = 1.3;  // Trips.
constexpr double kLongLoop = 4;         // Trips, or steps of a scan.
constexpr double kVeryLongScan = 48;    // Where even a few cells to a window pay.
constexpr double kLongSweep = 24;
constexpr int kMaxUnroll = 4;
constexpr int kMaxUnrolledOps = 24;
constexpr int kScalarSteps = 8;

// Whether the body is small and simple enough for its code to be written out several times.
bool IsInnermost(std::span<const Op> body) {
  constexpr size_t kMaxOps = 40;
  return body.size() <= kMaxOps && std::ranges::all_of(body, [](const Op& op) {
           return op.is_arithmetic() || op.kind == OpKind::kMove || op.kind == OpKind::kExit ||
                  op.kind == OpKind::kIf || op.kind == OpKind::kEndIf;
         });
}

// A loop that moves still stores to the cell at its back, and no loop postpones a far store. So one
// that goes past the end of the tape meets the guard, even if it never ends.
PostponedStores StoredAgainNextTrip(const Program& program, std::span<const Op> body,
                                    int32_t tested) {
  const int32_t stride = !body.empty() && body.back().kind == OpKind::kMove ? body.back().arg : 0;
  absl::InlinedVector<int32_t, 16> stored;
  for (const Op& op : body.first(body.size() - (stride != 0 ? 1 : 0))) {
    if (!op.is_arithmetic() && op.kind != OpKind::kExit) return {};
    ForEachWrite(program, op, [&](int32_t offset) {
      if (std::ranges::count(stored, offset) == 0) stored.push_back(offset);
    });
  }
  PostponedStores again;
  for (const int32_t offset : stored) {
    if (again.size() < kMaxPostponedStores && std::abs(offset - tested) <= kMaxSpeculation &&
        std::ranges::count(stored, offset - stride) > 0) {
      again.push_back(offset);
    }
  }
  return again;
}

}  // namespace

LoopShape Layout::ShapeOfLoop(int32_t index) const {
  const Op& head = program_.ops[index];
  const std::span<const Op> body(&head + 1, &program_.ops[head.arg]);
  const LoopCounts* counts = context_.Observed(head.source);
  LoopShape shape;
  shape.out_of_line = counts != nullptr && counts->share_entered() < kRarelyEntered;
  if (head.kind == OpKind::kIf) return shape;

  const double trips = counts != nullptr ? counts->trips_per_entry() : kUsualTrips;
  shape.aligned = trips >= kLongLoop;
  if (!IsInnermost(body)) {
    shape.forks = IsWorthForking(index);
    if (shape.forks) context_.Record(Rewrite::kLoopForked, head.source);
    return shape;
  }
  // A sweep that has been short so far may grow, as the array that it passes does.
  shape.sweep = SweepAt(index);
  shape.peeled_trips = shape.sweep && trips < kLongSweep ? kScalarSteps : 1;
  shape.repeats_out_of_line = trips < kRarelyRepeats;
  if (!shape.repeats_out_of_line)
    shape.postponed_stores = StoredAgainNextTrip(program_, body, head.offset);
  const int copies_that_fit = kMaxUnrolledOps / static_cast<int>(body.size() + 1);
  if (trips >= kLongLoop || shape.sweep) shape.unroll = std::clamp(copies_that_fit, 1, kMaxUnroll);
  return shape;
}

// A vector's answer takes some fifteen cycles, and longer just after a store into its window, while
// well-predicted scalar steps take half a cycle each.
ScanShape Layout::ShapeOfScan(int32_t index) const {
  const Op& scan = program_.ops[index];
  const LoopCounts* counts = context_.Observed(scan.source);
  double steps = counts != nullptr ? counts->trips_per_reach() : kUsualScanSteps;
  // The steps that were counted are now jumped over.
  if (index > 0 && program_.ops[index - 1].kind == OpKind::kMark &&
      program_.ops[index - 1].value != 0)
    steps = 0;

  const std::optional<ScanWindow> window = ScanWindow::For(program_.width(), scan.arg, vectors_);
  if (steps < kLongLoop) {
    return {.inline_steps = static_cast<int>(std::lround(steps)),
            .loop_out_of_line = true,
            .loop_steps = kScalarSteps,
            .window = window};
  }
  // The first cell has often just been stored to, which would hold up a vector that covers it.
  if (window && steps >= kVeryLongScan) return {.loop_steps = 1, .window = window};
  if (window && window->is_dense()) return {.window = window};
  return {.loop_steps = kScalarSteps, .window = std::nullopt};
}

// A small loop of many trips, whose time goes to short loops and scans. In a copy the pointer's
// moves are constants, and each branch has a history of its own to be predicted from.
bool Layout::IsWorthForking(int32_t index) const {
  constexpr int32_t kMaxOps = 32;
  constexpr double kManyTrips = 16;
  constexpr double kUncertainOdds = 0.8;
  const Op& head = program_.ops[index];
  const LoopCounts* counts = context_.Observed(head.source);
  if (head.arg - index > kMaxOps || counts == nullptr ||
      counts->trips_per_entry() < kManyTrips * std::min(warm_up_, 1.0)) {
    return false;
  }
  bool is_uncertain = false;
  for (int32_t inner = index + 1; inner < head.arg; ++inner) {
    const Op& op = program_.ops[inner];
    if (!op.opens() && op.kind != OpKind::kScan) continue;
    const LoopCounts* inner_counts = context_.Observed(op.source);
    if (op.opens() && inner_counts != nullptr && inner_counts->trips_per_entry() >= kManyTrips)
      return false;
    for (const int trips : {0, 1})
      is_uncertain |= OddsOfFork(inner, trips).value_or(1) <= kUncertainOdds;
  }
  return is_uncertain;
}

std::optional<double> Layout::OddsOfFork(int32_t index, int trips) const {
  constexpr double kLeastOdds = 0.3;
  const LoopCounts* counts = context_.Observed(program_.ops[index].source);
  if (counts == nullptr) return std::nullopt;
  const double odds =
      trips == 0 ? 1 - counts->share_entered() : LoopCounts::Ratio(counts->entered, counts->trips);
  return odds >= kLeastOdds ? std::optional(std::min(odds, 1.0)) : std::nullopt;
}

std::optional<Sweep> Layout::SweepAt(int32_t index) const {
  const Op& head = program_.ops[index];
  const Op& move = program_.ops[head.arg - 1];
  if (move.kind != OpKind::kMove || vectors_ < Vectors::kAvx2) return std::nullopt;
  const CellWidth width = program_.width();
  const int32_t record = std::abs(move.arg);
  const int32_t cells_per_word = 64 / width.bits();
  if (record == 0 || cells_per_word % record != 0) return std::nullopt;

  // A record starts at its tested cell and extends the way that the loop goes.
  const int32_t record_start = move.arg > 0 ? head.offset : head.offset - (record - 1);
  const auto in_every_record = [&](int32_t offset, uint64_t value) {
    uint64_t word = 0;
    for (int32_t cell = offset - record_start; cell < cells_per_word; cell += record) {
      word |= width.Wrap(value) << cell * width.bits();
    }
    return word;
  };
  Sweep sweep = {move.arg, in_every_record(head.offset, width.max()), 0};
  for (const Op& op : std::span(&head + 1, &move)) {
    if (op.kind != OpKind::kAdd || op.offset < record_start || op.offset >= record_start + record ||
        (sweep.amounts & in_every_record(op.offset, width.max())) != 0) {
      return std::nullopt;
    }
    sweep.amounts |= in_every_record(op.offset, op.value);
  }
  return sweep;
}

bool Layout::IsUsedSoon(int32_t index, int32_t offset) const {
  constexpr int kOpsAhead = 16;
  for (int seen = 0; seen < kOpsAhead && index < std::ssize(program_.ops); ++seen, ++index) {
    const Op& op = program_.ops[index];
    if (op.kind == OpKind::kMove) {
      offset -= op.arg;
    } else if (op.is_arithmetic()) {
      bool read = false;
      bool written = false;
      ForEachRead(program_, op, [&](int32_t cell) { read |= cell == offset; });
      ForEachWrite(program_, op, [&](int32_t cell) { written |= cell == offset; });
      if (read || written) return read;
    } else if (op.kind != OpKind::kEndIf) {
      if (op.offset == offset) return true;
      if (op.kind == OpKind::kEndLoop) index = op.arg;
      if (!op.opens() && !op.closes() && op.kind != OpKind::kExit) return false;
    }
  }
  return false;
}

}  // namespace bfbench
