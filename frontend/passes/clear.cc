// `[-]` becomes `[0] = 0`.
//
// An odd step reaches zero from every value, as it has an inverse modulo a power of two. An even
// one, as in `[--]`, may never, and such a loop has to stay.
#include "frontend/passes/passes.h"

namespace bfbench {

bool RewriteClear(const LoopSite& site, std::vector<Op>& replacement) {
  const std::optional<PlainTrip>& trip = site.plain_trip;
  if (!trip || trip->shift != 0 || trip->steps.size() != 1) return false;
  if (trip->AmountAt(site.tested()) % 2 == 0) return false;
  replacement.push_back(site.NewOp(OpKind::kSet, site.tested()));
  site.Record(Rewrite::kClearLoop);
  return true;
}

}  // namespace bfbench
