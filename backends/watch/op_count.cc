#include "backends/watch/op_count.h"

#include "backends/watch/stepper.h"

namespace bfbench {

std::optional<uint64_t> CountOps(const Program& program, Streams& streams, const Limits& limits,
                                 uint64_t tape_cells) {
  uint64_t ops = 0;
  auto count = [&ops](const Op& /*op*/, const auto& /*cursor*/) { ++ops; };
  Stepper stepper(program, count);
  if (Execute(stepper, streams, limits, tape_cells).ending != Ending::kHalted) return std::nullopt;
  return ops;
}

}  // namespace bfbench
