#include "harness/timing/op_counter.h"

#include "backends/watch/op_count.h"
#include "frontend/passes/pipeline.h"
#include "harness/corpus/names.h"
#include "harness/system/isolate.h"
#include "harness/system/plain_data.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Counting comes out of the time for samples, so long programs go without.
constexpr double kMaxSeconds = 2;
constexpr int kMaxTimeouts = 2;

std::optional<uint64_t> CountHere(const Case& program, PassSet passes, const Bounds& bounds) {
  const absl::StatusOr<Program> ir = Translate(program.source(), program.dialect(), {passes});
  if (!ir.ok()) return std::nullopt;
  MemoryStreams streams(program.input_bytes(), bounds.max_output);
  return CountOps(*ir, streams, {.reads_past_end = bounds.reads_past_end}, bounds.tape_cells);
}

}  // namespace

absl::StatusOr<std::optional<uint64_t>> OpCounter::Count(const Case& program, PassSet passes,
                                                         const Bounds& bounds) {
  const auto [known, is_new] = counts_.try_emplace({&program, Name(passes)});
  int& timeouts = timeouts_[Name(passes)];
  if (!is_new || timeouts == kMaxTimeouts) return known->second;

  const uint64_t start_ns = NowNs();
  BFBENCH_ASSIGN_OR_RETURN(
      const Isolated child,
      Isolate([&] { return ToBytes(CountHere(program, passes, bounds)); }, kMaxSeconds));
  spent_seconds_ += Seconds(NowNs() - start_ns);
  if (child.fate == Isolated::Fate::kTimedOut) ++timeouts;
  if (child.fate != Isolated::Fate::kReturned) return std::nullopt;
  return known->second = FromBytes<std::optional<uint64_t>>(child.reply);
}

}  // namespace bfbench
