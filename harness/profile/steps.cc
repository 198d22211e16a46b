#include "harness/profile/steps.h"

#include <span>
#include <utility>

#include "absl/container/flat_hash_set.h"

namespace bfbench {
namespace {

// `loop` runs from one bracket to the other.
StepKind Classify(std::span<const Step> loop) {
  if (loop.size() == 2) return loop[1].move == 0 ? StepKind::kOpen : StepKind::kOpenScan;
  if (loop[1].kind == StepKind::kOpenCounted && loop[1].amount + 3 == std::ssize(loop)) {
    return StepKind::kOpenSweep;
  }
  absl::flat_hash_set<int32_t> changed;
  int32_t offset = 0;
  bool counts = false;
  for (const Step& step : loop.subspan(1, loop.size() - 2)) {
    offset += step.move;
    if (step.kind != StepKind::kAdd) return StepKind::kOpen;
    if (step.amount != 0 && !changed.insert(offset).second) return StepKind::kOpen;
    counts |= offset == 0 && step.amount % 2 != 0;
  }
  return counts && offset + loop.back().move == 0 ? StepKind::kOpenCounted : StepKind::kOpen;
}

int32_t CounterStep(std::span<const Step> counted_loop) {
  const Step* step = &counted_loop[1];
  for (int32_t offset = step->move; offset != 0 || step->amount == 0; offset += step->move) ++step;
  return step->amount;
}

}  // namespace

std::vector<Step> ToSteps(const Program& parsed) {
  std::vector<Step> steps;
  std::vector<int32_t> open_loops;
  int32_t move = 0;
  const auto append = [&](StepKind kind, uint32_t source, int32_t amount = 0) {
    steps.push_back(
        {.kind = kind, .move = std::exchange(move, 0), .amount = amount, .source = source});
  };
  for (const Op& op : parsed.ops) {
    const auto index = static_cast<int32_t>(steps.size());
    switch (op.kind) {
      case OpKind::kMove:
        if (move * op.arg < 0) append(StepKind::kAdd, op.source);
        move += op.arg;
        break;
      case OpKind::kAdd:
        if (move != 0 || steps.empty() || steps.back().kind != StepKind::kAdd ||
            steps.back().amount * op.value < 0) {
          append(StepKind::kAdd, op.source);
        }
        steps.back().amount += op.value;
        break;
      case OpKind::kRead: append(StepKind::kRead, op.source); break;
      case OpKind::kWrite: append(StepKind::kWrite, op.source); break;
      case OpKind::kLoop:
        open_loops.push_back(index);
        append(StepKind::kOpen, op.source);
        break;
      case OpKind::kEndLoop: {
        append(StepKind::kClose, op.source, open_loops.back() - index);
        const std::span<Step> loop = std::span(steps).subspan(open_loops.back());
        loop[0].amount = index - open_loops.back();
        loop[0].kind = Classify(loop);
        if (loop[0].kind == StepKind::kOpenCounted) {
          loop[0].trips_per_unit = parsed.width().Inverse(-CounterStep(loop));
        }
        open_loops.pop_back();
        break;
      }
      default: break;
    }
  }
  append(StepKind::kHalt, 0);
  return steps;
}

}  // namespace bfbench
