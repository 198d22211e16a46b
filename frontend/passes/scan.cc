// `[>>]` becomes a search for 0 with stride 2, and `[-<+]` a search for -1 with stride -1.
//
// In the second form each trip takes k from the cell it leaves and gives k to the cell it reaches,
// so all changes cancel but the first and the last, and the loop stops at a cell that held -k. That
// is `[0] -= k`, a search for -k, and `[0] = 0`, also when the loop would not have been entered.
#include "frontend/passes/passes.h"

namespace bfbench {

bool RewriteScan(const LoopSite& site, std::vector<Op>& replacement) {
  const std::optional<PlainTrip>& trip = site.plain_trip;
  if (!trip || trip->shift == 0) return false;
  const int32_t cell = site.tested();
  if (trip->steps.empty()) {
    replacement.push_back(site.NewOp(OpKind::kScan, cell, trip->shift));
    site.Record(Rewrite::kScanLoop);
    return true;
  }

  const int32_t given = trip->AmountAt(cell + trip->shift);
  if (trip->steps.size() != 2 || given == 0 || trip->AmountAt(cell) != -given) return false;
  replacement = {site.NewOp(OpKind::kAdd, cell, 0, -given),
                 site.NewOp(OpKind::kScan, cell, trip->shift, -given),
                 site.NewOp(OpKind::kSet, cell)};
  site.Record(Rewrite::kSearchLoop);
  return true;
}

}  // namespace bfbench
