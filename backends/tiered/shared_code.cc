#include "backends/tiered/shared_code.h"

#include "frontend/excerpt.h"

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
  std::vector<int32_t> key = KeyOf(fragment.program);
  for (const Op& op : fragment.program.ops) {
    if (!op.opens() && op.kind != OpKind::kScan) continue;
    key.push_back(ClassOfTrips(fragment.profile, op.source));
    // Those that share code must number their exits alike.
    const auto fuel_exit = fragment.fuel_exits.find(uint32_t{op.source});
    key.push_back(fuel_exit == fragment.fuel_exits.end() ? -1 : fuel_exit->second);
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
