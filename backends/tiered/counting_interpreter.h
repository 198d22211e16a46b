// The first tier: an interpreter that counts what each loop does, and calls the native code of
// those that have some.
#pragma once

#include "backends/interpreter.h"
#include "backends/tiered/hot_loops.h"

namespace bfbench {

// The work of a run so far, in interpreted ops.
struct Work {
  int64_t interpreted = 0;
  int64_t native = 0;  // An estimate, from the fuel that the code has spent.
};

template <typename Cell>
class CountingInterpreter {
 public:
  CountingInterpreter(const Program& program, HotLoops& loops, Machine& machine)
      : program_(program), loops_(loops), machine_(machine) {}

  const Work& work() const { return work_; }

  // Runs until the program ends, or until about `allowance` more work is done and a loop is about
  // to make a trip.
  Position Run(Position start, int64_t allowance) {
    const Op* const first = program_.ops.data();
    const Op* const last = first + program_.ops.size();
    Cursor<Cell> cursor{program_, machine_, static_cast<Cell*>(start.pointer)};
    uint64_t clock = work_.interpreted;
    uint64_t resumed = clock;  // No trip is charged for work before this.
    pause_ = clock + allowance;
    grace_ = std::min<int64_t>(allowance / 8, kLongestGrace);

    const Op* op = first + start.index;
    for (; op != last; ++op, ++clock) {
      // For the commonest ops a row of tests beats a switch, whose one jump is hard to predict.
      if (PerformIf<OpKind::kMulAdd>(cursor, *op) || PerformIf<OpKind::kSet>(cursor, *op) ||
          PerformIf<OpKind::kAdd>(cursor, *op) || PerformIf<OpKind::kMove>(cursor, *op)) {
        continue;
      }
      int32_t head;
      Site* site;
      if (op->opens()) {
        head = op - first;
        site = &loops_.SiteAt(head, machine_);
        ++site->counts.reached;
        if (cursor.cell(*op) == 0) {
          op = first + op->arg;
          continue;
        }
        ++site->counts.entered;
      } else if (op->closes()) {
        head = op->arg;
        site = &loops_.SiteAt(head, machine_);
        if (site->trip_started >= resumed && cursor.pointer != site->trip_started_at)
          ++site->counts.trips_that_moved;
        site->work_until_review -= clock - std::max(site->trip_started, resumed) + 1;
        if (op->kind == OpKind::kEndIf || cursor.cell(*op) == 0) continue;
      } else if (op->kind == OpKind::kScan) {
        clock += Scan(cursor, *op, loops_.SiteAt(op - first, machine_).counts) / 2;
        continue;
      } else {
        cursor.Perform(op->kind, *op);
        continue;
      }

      // A trip is about to start.
      if (static_cast<int64_t>(clock) > pause_ && IsPlaceToPause(*op, *site, clock)) {
        op = first + head;
        break;
      }
      if (site->work_until_review <= 0) {
        pause_ += loops_.work_spent();
        machine_.Uninterrupted([=, this] { return loops_.Review(head, clock); });
        pause_ -= loops_.work_spent();
      }
      if (site->code == nullptr) {
        ++site->counts.trips;
        site->constants.Observe(cursor.pointer);
        site->trip_started = clock;
        site->trip_started_at = cursor.pointer;
        op = first + head;
        continue;
      }

      // Native code counts nothing, so this entry is taken to make the usual number of trips.
      if (op->opens()) site->counts.trips += site->usual_trips;
      if (site->memoizer != nullptr) {
        const Position end = RunMemoized(*site, cursor.pointer);
        cursor.pointer = static_cast<Cell*>(end.pointer);
        op = first + end.index - 1;
        resumed = clock + 1;
        continue;
      }
      const NativeCode::Result result = Call(*site, &cursor.cell(first[head]), clock);
      if (result.exit == jit::kRanToEnd) {
        cursor.pointer = static_cast<Cell*>(result.cell) - first[head].offset;
        op = first + first[head].arg;
      } else {
        const Resumption& resumption = site->exits[result.exit];
        cursor.pointer = static_cast<Cell*>(result.cell) - resumption.offset;
        if (resumption.disproved != nullptr) resumption.disproved->Observe(cursor.pointer);
        op = first + resumption.index - 1;
        resumed = clock + 1;
        clock += kCostOfExit;
      }
      clock += kCostOfCall;
    }
    work_.interpreted = clock + 1;
    return {static_cast<int32_t>(op - first), cursor.pointer};
  }

 private:
  // Smaller loops are mostly the idioms within one statement of a compiler's source.
  static constexpr size_t kLargeLoop = 200;
  // Native code has no fuel while the interpreter waits for one, so the wait is kept short.
  static constexpr int64_t kLongestGrace = 200'000;

  // Estimates, in interpreted ops.
  static constexpr uint64_t kCostOfCall = 8;
  static constexpr uint64_t kCostOfExit = 20;
  static constexpr int64_t kCostOfTableStep = 2;

  // Between the trips of a large loop that stays in place, a program's scratch cells are at rest,
  // which is the best state to specialise from. Any loop will do if none comes soon.
  bool IsPlaceToPause(const Op& op, const Site& site, uint64_t clock) const {
    return op.kind == OpKind::kEndLoop &&
           ((site.op_count >= kLargeLoop && site.counts.trips_that_moved == 0) ||
            static_cast<int64_t>(clock) > pause_ + grace_);
  }

  template <OpKind kKind>
  [[gnu::always_inline]] static bool PerformIf(Cursor<Cell>& cursor, const Op& op) {
    if (op.kind != kKind) return false;
    cursor.Perform(kKind, op);
    return true;
  }

  // Returns the number of steps.
  [[gnu::always_inline]] static uint64_t Scan(Cursor<Cell>& cursor, const Op& op,
                                              LoopCounts& counts) {
    uint64_t steps = 0;
    for (; cursor.cell(op) != static_cast<Cell>(op.value); ++steps) cursor.pointer += op.arg;
    counts = {counts.reached + 1, counts.entered + (steps > 0), counts.trips + steps,
              counts.trips + steps};
    return steps;
  }

  [[gnu::always_inline]] NativeCode::Result Call(const Site& site, Cell* tested, uint64_t clock) {
    const int64_t granted = (pause_ - static_cast<int64_t>(clock)) * jit::kFuelPerInterpretedOp;
    int64_t fuel = granted;
    const NativeCode::Result result = site.code->Run(tested, machine_, fuel);
    const int64_t spent =
        (granted - fuel + jit::kFuelPerInterpretedOp - 1) / jit::kFuelPerInterpretedOp;
    work_.native += spent;
    pause_ -= spent;
    return result;
  }

  [[gnu::noinline]] Position RunMemoized(Site& site, Cell* pointer) {
    const int64_t steps_before = site.memoizer->steps();
    const Position end = site.memoizer->Run(pointer, machine_);
    const int64_t spent = kCostOfTableStep * (site.memoizer->steps() - steps_before);
    work_.native += spent;
    pause_ -= spent;
    if (site.memoizer->has_given_up()) {
      machine_.Uninterrupted([&] { return loops_.StopMemoizing(site), absl::OkStatus(); });
    }
    return end;
  }

  const Program& program_;
  HotLoops& loops_;
  Machine& machine_;
  Work work_;
  int64_t pause_ = 0;  // On the clock of interpreted work.
  int64_t grace_ = 0;
};

}  // namespace bfbench
