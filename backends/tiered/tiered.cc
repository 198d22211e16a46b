// Where `jit` compiles everything before it starts, this starts at once in an interpreter that
// counts what each loop does. Only loops that turn out hot get the costly passes and native code,
// shaped by their counts.
//
// Native code leaves out what has never run. Every exit brings the tape up to date, so going back
// to the interpreter takes only a pointer and a place, and the loop is compiled again if that
// happens often.
#include "backends/interpreter.h"
#include "backends/registry.h"
#include "backends/tiered/hot_loops.h"

namespace bfbench {
namespace {

template <typename Cell>
class Tiered final : public Executable {
 public:
  Tiered(Program program, const Options& options)
      : Executable(program), loops_(std::move(program), options) {}

  void* Run(Machine& machine) override {
    const Op* const first = loops_.program().ops.data();
    const Op* const last = first + loops_.program().ops.size();
    Cursor<Cell> cursor{loops_.program(), machine};
    uint64_t clock = 0;
    uint64_t resumed = 0;  // No trip is charged for work before this.

    for (const Op* op = first; op != last; ++op, ++clock) {
      // For the commonest ops a row of tests beats a switch, whose one jump is hard to predict.
      if (PerformIf<OpKind::kMulAdd>(cursor, *op) || PerformIf<OpKind::kSet>(cursor, *op) ||
          PerformIf<OpKind::kAdd>(cursor, *op) || PerformIf<OpKind::kMove>(cursor, *op)) {
        continue;
      }
      int32_t head;
      Site* site;
      if (op->opens()) {
        head = op - first;
        site = &loops_.SiteAt(head, machine);
        ++site->counts.reached;
        if (cursor.cell(*op) == 0) {
          op = first + op->arg;
          continue;
        }
        ++site->counts.entered;
      } else if (op->closes()) {
        head = op->arg;
        site = &loops_.SiteAt(head, machine);
        if (site->trip_started >= resumed && cursor.pointer != site->trip_started_at)
          ++site->counts.trips_that_moved;
        site->work_until_review -= clock - std::max(site->trip_started, resumed) + 1;
        if (op->kind == OpKind::kEndIf || cursor.cell(*op) == 0) continue;
      } else if (op->kind == OpKind::kScan) {
        clock += Scan(cursor, *op, loops_.SiteAt(op - first, machine).counts) / 2;
        continue;
      } else {
        cursor.Perform(op->kind, *op);
        continue;
      }

      // A trip is about to start.
      if (site->work_until_review <= 0) {
        machine.Uninterrupted([=, this] { return loops_.Review(head, clock); });
      }
      if (site->code == nullptr) {
        ++site->counts.trips;
        site->steady.Observe(cursor.pointer);
        site->trip_started = clock;
        site->trip_started_at = cursor.pointer;
        op = first + head;
        continue;
      }

      // Native code counts nothing, so this entry is taken to make the usual number of trips.
      if (op->opens()) site->counts.trips += site->usual_trips;
      const NativeCode::Result result = site->code->Run(&cursor.cell(first[head]), machine);
      if (result.exit == NativeCode::kRanToEnd) {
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
    return cursor.pointer;
  }

 private:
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

  // In interpreted ops.
  static constexpr uint64_t kCostOfCall = 8;
  static constexpr uint64_t kCostOfExit = 20;

  HotLoops loops_;
};

}  // namespace

constinit const Backend kTieredBackend = {
    .name = "tiered",
    .technique = "interprets and counts, then compiles hot loops to suit their counts",
    .default_level = 3,
    .prepare = PrepareInterpreter<Tiered>,
    .availability = NativeCodeAvailability,
    .uses_vectors = true,
    .deferred_passes = PassSet::Level(3).Without(PassSet::Level(2)),
};

}  // namespace bfbench
