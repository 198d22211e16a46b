#include <algorithm>
#include <cmath>
#include <span>

#include "backends/jit/layout.h"

namespace bfbench {
namespace {

// Whether the body is small and simple enough for its code to be written out several times.
bool IsInnermost(std::span<const Op> body) {
  constexpr size_t kMaxOps = 40;
  return body.size() <= kMaxOps && std::ranges::all_of(body, [](const Op& op) {
           return op.is_arithmetic() || op.kind == OpKind::kMove || op.kind == OpKind::kExit ||
                  op.kind == OpKind::kIf || op.kind == OpKind::kEndIf;
         });
}

}  // namespace

LoopShape Layout::ShapeOfLoop(int32_t index) const {
  const Op& head = program_.ops[index];
  const std::span<const Op> body(&head + 1, &program_.ops[head.arg]);
  const LoopCounts* counts = context_.Observed(head.source);
  LoopShape shape;
  shape.out_of_line = counts != nullptr && counts->share_entered() < 0.2;
  if (head.kind == OpKind::kIf) return shape;

  const double trips = counts != nullptr ? counts->trips_per_entry() : 4;
  shape.aligned = trips >= 4;
  if (!IsInnermost(body)) return shape;
  shape.peeled = true;
  shape.repeats_out_of_line = trips < 1.3;
  const int most = 24 / static_cast<int>(body.size() + 1);
  if (trips >= 4) shape.unroll = std::clamp(most, 1, 4);
  return shape;
}

ScanShape Layout::ShapeOfScan(int32_t index) const {
  const Op& scan = program_.ops[index];
  const LoopCounts* counts = context_.Observed(scan.source);
  ScanShape shape = {.window = ScanWindow::For(program_.width(), scan.arg, vectors_)};
  double steps = counts != nullptr ? counts->share_entered() * counts->trips_per_entry() : 3;
  const bool retraces = index > 0 && program_.ops[index - 1].kind == OpKind::kMark &&
                        program_.ops[index - 1].value != 0;
  if (retraces) steps = 0;

  if (steps < 4) {
    shape.inline_steps = static_cast<int>(std::lround(steps + 0.2));
    shape.loop_out_of_line = true;
    shape.loop_steps = 8;
  } else if (shape.window && shape.window->is_dense()) {
    shape.loop_steps = 0;
  } else if (shape.window && steps >= 48) {
    shape.loop_steps = 0;
  } else {
    shape.window.reset();
    shape.loop_steps = 8;
  }
  return shape;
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
