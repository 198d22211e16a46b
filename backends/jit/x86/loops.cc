#include "backends/jit/x86/loops.h"

#include "backends/jit/x86/scans.h"

namespace bfbench::x86 {
namespace {

constexpr int kPeeledTripsWithForks = 3;
constexpr double kLeastShareOfFork = 0.02;

}  // namespace

int32_t LoopEmitter::Begin(int32_t head) {
  const Op& op = ops_[head];
  if (cells_.IsKnownToHold(op.offset, 0)) return op.arg + 1;
  Open& open = open_.emplace_back(Open{head, layout_.ShapeOfLoop(head)});
  LoopShape& shape = open.shape;
  if (!cells_.IsKnownToDiffer(op.offset, 0)) {
    Test(head);
    if (Forks(head, 0)) {
      Fork(head, 0);
    } else if (shape.out_of_line && cold_.is_available()) {
      open.detour = cold_.Leave(op.offset, 0);
    } else {
      open.done.JumpIfEqual(cells_, op.offset, 0);
    }
  }
  if (op.kind == OpKind::kIf) return head + 1;

  if (shape.peeled_trips > 0 && shape.postponed_stores.empty() && Forks(head, 1)) {
    shape.peeled_trips = std::max(shape.peeled_trips, kPeeledTripsWithForks);
    shape.repeats_out_of_line = false;
  }
  if (shape.forks && way_.loop == nullptr) way_ = {&open, open_.size()};

  // What is constant after a peeled trip must be so after any trip, so nothing is assumed before it
  // that holds only the first time: no constant, and of no other cell that it is nonzero.
  cells_.cache().ForgetNonzeroExcept(op.offset);
  cells_.cache().ForgetIf([&](const CellCache::Entry& entry) {
    return entry.is_constant() || (shape.peeled_trips == 0 && entry.offset != op.offset);
  });
  cells_.Postpone(shape.postponed_stores);
  if (shape.peeled_trips == 0) BindTop(open);
  return head + 1;
}

int32_t LoopEmitter::EndTrip(int32_t end) {
  const int32_t tested = ops_[end].offset;
  Open& open = open_.back();
  const LoopShape& shape = open.shape;
  if (++open.copies == shape.peeled_trips + shape.unroll) {
    Repeat(open);
    cells_.cache().Learn(tested, 0);
    cells_.Postpone({});
    if (way_.loop == &open) way_ = {};
    return Finish(end);
  }

  const bool ends_peeling = open.copies == shape.peeled_trips;
  if (ends_peeling && shape.sweep) EmitSweep(cells_, tested, *shape.sweep);
  if (!shape.postponed_stores.empty()) AlignWaitingStores(open);
  if (!cells_.IsKnownToDiffer(tested, 0)) TestBetweenCopies(open);
  if (ends_peeling) BindTop(open);
  return open.head + 1;
}

int32_t LoopEmitter::Finish(int32_t end) {
  constexpr int32_t kMaxTail = 6;
  Open open = std::move(open_.back());
  open_.pop_back();
  open.repeats_done.Bind(cells_);
  cells_.StoreWaiting();
  if (open.repeats) cold_.Return(*open.repeats);
  open.done.Bind(cells_);
  int32_t next = end + 1;
  if (!open.detour) return next;
  cold_.Return(*open.detour, [&] {
    next = end + 1;
    while (next < std::min<int64_t>(end + kMaxTail, std::ssize(ops_)) &&
           ops_[next].is_arithmetic()) {
      next = emit_op_(next);
    }
  });
  return next;
}

int32_t LoopEmitter::Scan(int32_t index) {
  const Op& op = ops_[index];
  if (cells_.IsKnownToHold(op.offset, op.value)) return index + 1;
  for (int steps = 0;; ++steps, cells_.Move(op.arg)) {
    if (cells_.IsKnownToDiffer(op.offset, op.value)) continue;
    if (!Forks(index, steps)) break;
    cells_.Compare(op.offset, op.value, /*keep=*/true);
    Fork(index, steps);
  }
  EmitScan(cells_, cold_, op, layout_.ShapeOfScan(index), layout_.vectors());
  return index + 1;
}

// Tests the cell of the bracket at `head`, for the body that follows it.
void LoopEmitter::Test(int32_t head) {
  const int32_t offset = ops_[head].offset;
  cells_.Compare(offset, 0, /*keep=*/layout_.IsUsedSoon(head + 1, offset));
}

void LoopEmitter::BindTop(Open& open) {
  cells_.cache().ForgetIf([&](const CellCache::Entry& entry) {
    return !entry.unstored && (std::abs(entry.offset - ops_[open.head].offset) > kMaxSpeculation ||
                               !layout_.IsUsedSoon(open.head + 1, entry.offset));
  });
  cells_.cache().Generalize();
  open.top = as_.newLabel();
  open.at_top = cells_.state();
  if (open.shape.aligned) as_.align(asmjit::AlignMode::kCode, 16);
  as_.bind(open.top);
}

void LoopEmitter::Repeat(const Open& open) {
  cells_.Conform(open.at_top);
  cells_.Compare(ops_[open.head].offset, 0, /*keep=*/false);
  as_.jne(open.top);
}

// Every way out leaves the same stores waiting in the same registers, to be made where they meet.
// The peeled trip decides which.
void LoopEmitter::AlignWaitingStores(const Open& open) {
  if (open.copies > open.shape.peeled_trips) {
    return cells_.Conform({open.at_top.cache, cells_.state().lag});
  }
  cells_.StoreWaiting([&](const CellCache::Entry& entry) {
    return !entry.is_constant() && cells_.cache().CellsIn(entry.reg) > 1;
  });
}

void LoopEmitter::TestBetweenCopies(Open& open) {
  const int32_t tested = ops_[open.head].offset;
  const bool postpones = !open.shape.postponed_stores.empty();
  // A load could evict a waiting store, and the ways out would then disagree on it.
  postpones ? cells_.Compare(tested, 0, /*keep=*/false) : Test(open.head);
  if (!postpones && open.copies <= open.shape.peeled_trips && Forks(open.head, open.copies)) {
    Fork(open.head, open.copies);
  } else if (open.copies == 1 && open.shape.repeats_out_of_line && cold_.is_available()) {
    open.repeats = cold_.Leave(tested, 0);
  } else {
    (open.repeats || postpones ? open.repeats_done : open.done).JumpIfEqual(cells_, tested, 0);
  }
}

// Whether to Fork at the test that the loop, if or scan at `index` makes after that many trips.
bool LoopEmitter::Forks(int32_t index, int trips) const {
  if (way_.loop == nullptr || !cold_.is_available()) return false;
  const auto is_another_loop = [&](const Open& open) {
    return open.head != index && ops_[open.head].kind == OpKind::kLoop;
  };
  return way_.share * layout_.OddsOfFork(index, trips).value_or(0) >= kLeastShareOfFork &&
         std::none_of(open_.begin() + static_cast<ptrdiff_t>(way_.depth), open_.end(),
                      is_another_loop);
}

// Emits the rest of the forking loop's trip, for when the test just made ends the op at `index`.
void LoopEmitter::Fork(int32_t index, int trips) {
  const Op& op = ops_[index];
  const double odds = layout_.OddsOfFork(index, trips).value_or(0);
  const Cells::State going_on = cells_.state();
  const Label go_on = as_.newLabel();
  as_.jne(go_on);
  cells_.cache().Learn(op.offset, cells_.width().Signed(op.value));

  Open& loop = *way_.loop;
  const size_t depth = open_.size();
  const Way before = std::exchange(way_, {&loop, depth, way_.share * odds});
  for (int32_t next = (op.opens() ? op.arg : index) + 1; next < ops_[loop.head].arg;) {
    const bool closes_an_outer_if = ops_[next].closes() && open_.size() == depth;
    next = closes_an_outer_if ? next + 1 : emit_op_(next);
  }
  Repeat(loop);
  loop.done.JumpIfEqual(cells_, ops_[loop.head].offset, 0);

  as_.bind(go_on);
  cells_.state() = going_on;
  if (op.value == 0) cells_.cache().LearnNonzero(op.offset);
  way_ = {&loop, before.depth, before.share * (1 - odds)};
}

}  // namespace bfbench::x86
