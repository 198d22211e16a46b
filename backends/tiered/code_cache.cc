#include "backends/tiered/code_cache.h"

namespace bfbench {
namespace {

// Few, some or many, as the passes and the emitter tell them apart.
int32_t ClassOfTrips(const LoopProfile& profile, uint32_t source) {
  const auto counts = profile.find(source);
  const double trips = counts == profile.end() ? 0 : counts->second.trips_per_entry();
  return trips < 3 ? 0 : trips < 24 ? 1 : 2;
}

}  // namespace

CodeCache::Key CodeCache::KeyOf(const Program& fragment, const LoopProfile& profile) {
  Key key;
  for (const Op& op : fragment.ops) {
    key.insert(key.end(), {static_cast<int32_t>(op.kind), op.offset, op.arg, op.value});
    if (op.opens() || op.kind == OpKind::kScan) key.push_back(ClassOfTrips(profile, op.source));
    // An update is more than its op says, so a fragment that has one is like no other.
    if (op.kind == OpKind::kUpdate) key.push_back(static_cast<int32_t>(op.source));
  }
  return key;
}

const NativeCode* CodeCache::Find(const Key& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : found->second;
}

const NativeCode* CodeCache::Add(Key key, NativeCode code) {
  return by_key_[std::move(key)] = &code_.emplace_back(std::move(code));
}

}  // namespace bfbench
