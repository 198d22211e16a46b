#include "backends/tiered/twins.h"

namespace bfbench {
namespace {

// Few, some or many, as the passes and the emitter tell them apart.
int32_t ClassOfTrips(const LoopProfile& profile, uint32_t source) {
  const auto counts = profile.find(source);
  const double trips = counts == profile.end() ? 0 : counts->second.trips_per_entry();
  return trips < 3 ? 0 : trips < 24 ? 1 : 2;
}

}  // namespace

Twins& TwinRegistry::Of(const Program& fragment, const LoopProfile& profile) {
  std::vector<int32_t> key;
  key.reserve(5 * fragment.ops.size());
  for (const Op& op : fragment.ops) {
    int32_t detail = 0;
    if (op.opens() || op.kind == OpKind::kScan) detail = ClassOfTrips(profile, op.source);
    // An update is more than its op says, so a fragment that has one is like no other.
    if (op.kind == OpKind::kUpdate) detail = static_cast<int32_t>(op.source);
    for (const int32_t part :
         {static_cast<int32_t>(op.kind), op.offset, op.arg, op.value, detail}) {
      key.push_back(part);
    }
  }
  Twins*& twins = by_key_[std::move(key)];
  if (twins == nullptr) twins = &Single();
  return *twins;
}

}  // namespace bfbench
