// `[->++<]` becomes `[1] += 2*[0]; [0] = 0`.
//
// A counter with the odd step s reaches zero after counter * (-s)^-1 trips, modulo the cell size,
// and each other cell gains its own step that many times. Zero trips add zero, so no test is
// needed, unless a cell is so far away that touching it could hit the tape limit.
#include "frontend/analysis/cost.h"
#include "frontend/passes/passes.h"

namespace bfbench {
namespace {

// For a factor that needs more than the 32 bits of an op.
Update WideMulAdd(int32_t target, int32_t counter, int64_t factor) {
  return {.nodes = {{.kind = NodeKind::kCell, .constant = target},
                    {.kind = NodeKind::kCell, .constant = counter},
                    {.kind = NodeKind::kAddScaled, .a = 0, .b = 1, .constant = factor}},
          .stores = {{target, 2}}};
}

}  // namespace

bool RewriteMultiply(const LoopSite& site, std::vector<Op>& replacement) {
  const std::optional<PlainTrip>& trip = site.plain_trip;
  const int32_t counter = site.tested();
  if (!trip || trip->shift != 0 || trip->steps.size() < 2) return false;
  if (trip->AmountAt(counter) % 2 == 0) return false;

  const CellWidth width = site.program.width();
  const uint64_t trips_per_unit = width.Inverse(-trip->AmountAt(counter));
  for (const auto [offset, amount] : trip->steps) {
    if (offset == counter) continue;
    const int64_t factor = width.Signed(trips_per_unit * amount);
    if (std::in_range<int32_t>(factor)) {
      replacement.push_back(
          site.NewOp(OpKind::kMulAdd, offset, counter, static_cast<int32_t>(factor)));
    } else {
      std::vector<Update>& updates = site.program.updates;
      replacement.push_back(site.NewOp(OpKind::kUpdate, 0, static_cast<int32_t>(updates.size())));
      updates.push_back(WideMulAdd(offset, counter, factor));
    }
  }
  replacement.push_back(site.NewOp(OpKind::kSet, counter));
  if (!MaySpeculate(site.program, replacement, counter)) site.WrapInIf(replacement);
  site.Record(Rewrite::kMultiplyLoop);
  return true;
}

}  // namespace bfbench
