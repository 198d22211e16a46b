#include "backends/tiered/shared_code.h"

namespace bfbench {
namespace {

// Few, some or many, as the passes and the JIT tell them apart.
int32_t ClassOfTrips(const LoopProfile& profile, uint32_t source) {
  const auto counts = profile.find(source);
  const double trips = counts == profile.end() ? 0 : counts->second.trips_per_entry();
  return trips < 3 ? 0 : trips < 24 ? 1 : 2;
}

}  // namespace

SharedCode* CodeCache::SharedBy(const Fragment& fragment) {
  if (fragment.program.ops.size() > kMaxSharedOps) return nullptr;
  std::vector<int32_t> key;
  key.reserve(5 * fragment.program.ops.size());
  for (const Op& op : fragment.program.ops) {
    int32_t detail = 0;
    if (op.opens() || op.kind == OpKind::kScan) detail = ClassOfTrips(fragment.profile, op.source);
    // An update is more than its op says, so a fragment that has one is like no other.
    if (op.kind == OpKind::kUpdate) detail = static_cast<int32_t>(op.source);
    // Those that share code must number their exits alike.
    const auto fuel_exit = fragment.fuel_exits.find(uint32_t{op.source});
    if (op.kind == OpKind::kLoop && fuel_exit != fragment.fuel_exits.end()) {
      detail += 3 * (fuel_exit->second + 1);
    }
    for (const int32_t part :
         {static_cast<int32_t>(op.kind), op.offset, op.arg, op.value, detail}) {
      key.push_back(part);
    }
  }
  SharedCode*& shared = by_key_[std::move(key)];
  if (shared == nullptr) shared = &Unshared();
  return shared;
}

std::optional<uint32_t> CodeCache::SourceAt(const void* address) const {
  for (const SharedCode& entry : entries_) {
    if (!entry.code) continue;
    if (const std::optional<uint32_t> source = entry.code->SourceAt(address)) return source;
  }
  return std::nullopt;
}

}  // namespace bfbench
