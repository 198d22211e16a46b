#include "backends/c/probes.h"

#include <cstdlib>

namespace bfbench {

std::vector<int32_t> ProbePlanner::Before(const Program& program, const Op& op) {
  std::vector<int32_t> probes;
  const auto probe_if_far = [&](int32_t offset) {
    const int64_t cell = place_.pointer + offset;
    if (place_.probed && std::abs(cell - *place_.probed) <= kMaxSpeculation / 2) return;
    probes.push_back(offset);
    place_.probed = cell;
  };
  const auto lose_track = [&] {
    ++place_.unknown_moves;
    place_.probed.reset();
  };

  ForEachWrite(program, op, probe_if_far);
  if (op.kind == OpKind::kMove) {
    place_.pointer += op.arg;
  } else if (op.moves()) {
    lose_track();
  } else if (op.opens()) {
    open_.push_back(place_);
  } else if (op.closes()) {
    const Place start = open_.back();
    open_.pop_back();
    place_.probed = start.probed;
    if (place_.pointer != start.pointer || place_.unknown_moves != start.unknown_moves) {
      if (op.kind == OpKind::kEndLoop) probes.push_back(op.offset);
      lose_track();
    }
  }
  return probes;
}

}  // namespace bfbench
