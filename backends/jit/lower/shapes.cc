#include "backends/jit/lower/shapes.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "backends/runtime/scan.h"

namespace bfbench::jit {
namespace {

// Without a profile: a loop makes four trips, a scan three steps, and an if goes either way.
constexpr Odds kUsualLoop = {0.8F, 0.75F};
constexpr Odds kUsualScan = {0.75F, 0.75F};
constexpr Odds kUsualIf = {0.5F, 0};
// After a jump to the bookmark, a walk is nearly always at its end already.
constexpr Odds kAfterRetrace = {0.1F, 0.75F};

// Lengths in trips or steps, from which each technique is taken to pay.
constexpr float kLongLoop = 4;       // Unrolling; vectors that hold many cells of a scan.
constexpr float kLongSweep = 24;     // A sweep from the second trip on.
constexpr float kVeryLongScan = 48;  // Vectors that hold few.

// More copies gain little on a short array, and in a program of many such loops they overflow the
// cache of decoded instructions. On a program of thirty, four take a sixth longer than two, eight
// twice as long.
constexpr int kUnroll = 2;
constexpr int kUnrollOfVeryLongLoop = 4;
constexpr float kVeryLongLoop = 64;
constexpr int kMaxUnrolledOps = 24;
constexpr size_t kMaxPeeledOps = 40;

// A vector costs as much as this many trips.
constexpr int kTripsBeforeShortSweep = 8;

// Where tails are duplicated, this many trips or steps get a way of their own.
constexpr int kTripsWithOwnTail = 3;
constexpr int kStepsWithOwnTail = 6;

// Past this many ops most code runs too seldom to repay a copy, and memory becomes the cost.
constexpr size_t kHugeProgram = 100'000;

// What has less could not make the code much faster, and in a large fragment most loops have less.
constexpr double kLeastShareOfWork = 0.0001;

// The mean number of trips for each entry.
float TripsOf(Odds odds) { return 1 / (1 - odds.repeats); }

bool IsSmallAndInnermost(std::span<const Op> body) {
  return body.size() <= kMaxPeeledOps && std::ranges::all_of(body, [](const Op& op) {
           return op.is_arithmetic() || op.kind == OpKind::kMove || op.kind == OpKind::kExit ||
                  op.kind == OpKind::kIf || op.kind == OpKind::kEndIf;
         });
}

}  // namespace

Shapes::Shapes(const Program& program, const PassContext& context, const Options& options)
    : program_(program),
      context_(context),
      vectors_(options.vectors),
      warm_up_(options.warm_up),
      is_baseline_(program.ops.size() > kHugeProgram) {
  if (!is_baseline_) FindHotOps();
}

// Only a profile can show that a loop or scan is too small a share of the work to be worth copies.
void Shapes::FindHotOps() {
  odds_.resize(program_.ops.size());
  std::vector<float> work(program_.ops.size());
  std::vector<float> frequencies = {1};
  double total = 0;
  for (int32_t index = 0; index < std::ssize(program_.ops); ++index) {
    const Op& op = program_.ops[index];
    total += frequencies.back();
    if (op.closes()) frequencies.pop_back();
    if (!op.opens() && op.kind != OpKind::kScan) continue;
    const Odds odds = odds_[index] = ObservedOdds(index);
    const float trips =
        std::min(frequencies.back() * odds.entered * TripsOf(odds), kHighestFrequency);
    work[index] = frequencies.back() + trips * static_cast<float>(op.opens() ? op.arg - index : 1);
    if (op.opens()) frequencies.push_back(trips);
  }
  const double least_work =
      context_.profile == nullptr ? 0 : kLeastShareOfWork * std::min(warm_up_, 1.0) * total;
  is_hot_.reserve(work.size());
  for (const float one : work) is_hot_.push_back(one >= least_work);
}

Odds Shapes::ObservedOdds(int32_t index) const {
  // What has not been seen yet may still happen.
  constexpr double kRarest = 0.001;
  const Op& op = program_.ops[index];
  if (FollowsRetrace(index)) return kAfterRetrace;
  const LoopCounts* counts = context_.Observed(op.source);
  if (counts == nullptr) {
    return op.kind == OpKind::kLoop ? kUsualLoop : op.kind == OpKind::kIf ? kUsualIf : kUsualScan;
  }
  const auto tempered = [&](double odds) {
    return static_cast<float>(std::clamp(odds, kRarest, 1 - kRarest));
  };
  const double repeats = 1 - 1 / std::max(counts->trips_per_entry(), 1.0);
  return {tempered(counts->share_entered()), op.kind == OpKind::kIf ? 0 : tempered(repeats)};
}

bool Shapes::FollowsRetrace(int32_t index) const {
  return index > 0 && program_.ops[index - 1].kind == OpKind::kMark &&
         program_.ops[index - 1].value != 0;
}

LoopShape Shapes::OfLoop(int32_t index, bool in_duplicating_loop) const {
  const Op& head = program_.ops[index];
  const std::span<const Op> body(&head + 1, &program_.ops[head.arg]);
  LoopShape shape;
  if (is_baseline_ || !is_hot_[index]) return shape;
  if (!IsSmallAndInnermost(body)) {
    shape.duplicates_tails = IsWorthDuplicatingTails(index);
    if (shape.duplicates_tails) context_.Record(Rewrite::kTailsDuplicated, head.source);
    return shape;
  }

  const float trips = TripsOf(OddsOf(index));
  shape.peeled_trips = in_duplicating_loop && trips < kLongLoop ? kTripsWithOwnTail : 1;
  // A sweep that has been short so far may grow, as the array that it passes does.
  shape.sweep = SweepAt(index);
  if (shape.sweep && trips < kLongSweep) shape.peeled_trips = kTripsBeforeShortSweep;
  const int copies_that_fit = kMaxUnrolledOps / static_cast<int>(body.size() + 1);
  const int wanted = trips >= kVeryLongLoop ? kUnrollOfVeryLongLoop
                     : trips >= kLongLoop   ? kUnroll
                                            : 1;
  shape.unroll = std::clamp(copies_that_fit, 1, wanted);
  return shape;
}

// A vector's answer takes some fifteen cycles, and longer just after a store into its window, while
// well-predicted scalar steps take half a cycle each.
ScanShape Shapes::OfScan(int32_t index, bool in_duplicating_loop) const {
  if (is_baseline_) return {};
  const Odds odds = OddsOf(index);
  const float steps = odds.entered * TripsOf(odds);
  const std::optional<ScanWindow> window =
      ScanWindow::For(program_.width(), program_.ops[index].arg, vectors_);
  if (!is_hot_[index]) return {0, window && steps >= kLongLoop};
  if (steps < kLongLoop) {
    const int usual = 1 + static_cast<int>(std::lround(steps));
    return {in_duplicating_loop ? std::max(usual, kStepsWithOwnTail) : usual, window.has_value()};
  }
  // The first cell has often just been stored to, which would hold up a vector that covers it.
  if (window && steps >= kVeryLongScan) return {1, true};
  return {0, window && window->is_dense()};
}

// A small loop of many trips, whose time goes to short loops and scans. In a copy of a tail the
// pointer's moves are constants, and each branch has a history of its own to be predicted from.
bool Shapes::IsWorthDuplicatingTails(int32_t index) const {
  constexpr int32_t kMaxOps = 32;  // The copies grow with the square of this.
  constexpr double kManyTrips = 16;
  // A test that goes its rarer way less often than this is predicted well as it is.
  constexpr double kUncertain = 0.2;
  const Op& head = program_.ops[index];
  const LoopCounts* counts = context_.Observed(head.source);
  if (head.arg - index > kMaxOps || counts == nullptr ||
      counts->trips_per_entry() < kManyTrips * std::min(warm_up_, 1.0)) {
    return false;
  }
  const auto is_uncertain = [](float odds) { return odds >= kUncertain && odds <= 1 - kUncertain; };
  bool pays = false;
  for (int32_t inner = index + 1; inner < head.arg; ++inner) {
    const Op& op = program_.ops[inner];
    if ((!op.opens() && op.kind != OpKind::kScan) || FollowsRetrace(inner)) continue;
    const Odds odds = OddsOf(inner);
    if (TripsOf(odds) >= kManyTrips) return false;
    pays |= is_uncertain(odds.entered) || is_uncertain(odds.repeats);
  }
  return pays;
}

std::optional<lir::Sweep> Shapes::SweepAt(int32_t index) const {
  const Op& head = program_.ops[index];
  const Op& move = program_.ops[head.arg - 1];
  if (move.kind != OpKind::kMove || !CanSweep(vectors_)) return std::nullopt;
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
  lir::Sweep sweep = {move.arg, in_every_record(head.offset, width.max()), 0};
  for (const Op& op : std::span(&head + 1, &move)) {
    if (op.kind != OpKind::kAdd || op.offset < record_start || op.offset >= record_start + record ||
        (sweep.amounts & in_every_record(op.offset, width.max())) != 0) {
      return std::nullopt;
    }
    sweep.amounts |= in_every_record(op.offset, op.value);
  }
  return sweep;
}

}  // namespace bfbench::jit
