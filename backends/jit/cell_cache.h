// What the code generator knows of cells at one point of the code: which are also in a register,
// and which hold a constant. The tape is up to date but for entries marked unstored, which only
// the smallest loops have, so anything else can be forgotten for free.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>

#include "absl/container/inlined_vector.h"

namespace bfbench {

inline constexpr size_t kMaxPostponedStores = 6;
using PostponedStores = absl::InlinedVector<int32_t, kMaxPostponedStores>;  // By offset.

class CellCache {
 public:
  static constexpr int kNoRegister = -1;

  struct Entry {
    int32_t offset;
    int reg = kNoRegister;
    int64_t constant = 0;  // When it is in no register.
    bool unstored = false;
    bool is_nonzero = false;  // As a test has shown, of a cell in a register.

    bool is_constant() const { return reg == kNoRegister; }
    bool operator==(const Entry&) const = default;
  };

  // Least recently used first.
  const auto& entries() const { return entries_; }

  const Entry* Find(int32_t offset) const {
    const auto* found = std::ranges::find(entries_, offset, &Entry::offset);
    return found == entries_.end() ? nullptr : found;
  }

  int CellsIn(int reg) const {
    return static_cast<int>(std::ranges::count(entries_, reg, &Entry::reg));
  }

  // A bit for each register in use.
  uint32_t Registers() const {
    uint32_t bits = 0;
    for (const Entry& entry : entries_) bits |= entry.is_constant() ? 0 : 1U << entry.reg;
    return bits;
  }

  void Remember(Entry entry) {
    Forget(entry.offset);
    if (entries_.size() == kMaxEntries) {
      entries_.erase(std::ranges::find(entries_, false, &Entry::unstored));
    }
    entries_.push_back(entry);
  }

  // For a cell that a test has found to hold `constant`.
  void Learn(int32_t offset, int64_t constant) {
    const Entry* old = Find(offset);
    Remember({offset, kNoRegister, constant, old != nullptr && old->unstored});
  }

  void LearnNonzero(int32_t offset) {
    for (Entry& entry : entries_)
      entry.is_nonzero |= entry.offset == offset && !entry.is_constant();
  }

  void ForgetNonzeroExcept(int32_t offset) {
    for (Entry& entry : entries_) entry.is_nonzero &= entry.offset == offset;
  }

  void SetStored(const Entry& entry) { entries_[&entry - entries_.data()].unstored = false; }

  template <typename Predicate>
  void ForgetIf(Predicate unwanted) {
    entries_.erase(std::remove_if(entries_.begin(), entries_.end(), unwanted), entries_.end());
  }

  void Forget(int32_t offset) {
    ForgetIf([=](const Entry& entry) { return entry.offset == offset; });
  }

  // For where two ways through the code meet.
  void KeepCommon(const CellCache& other) {
    ForgetIf([&](const Entry& entry) {
      const bool is_common = std::ranges::count(other.entries_, entry) > 0;
      assert(is_common || !entry.unstored);
      return !is_common;
    });
  }

  // Forgets what another way here could not promise: that a register's cell is nonzero, or equal to
  // another cell.
  void Generalize() {
    for (Entry& entry : entries_) entry.is_nonzero = false;
    uint32_t seen = 0;
    ForgetIf([&](const Entry& entry) {
      if (entry.is_constant()) return false;
      const uint32_t bit = 1U << entry.reg;
      return (std::exchange(seen, seen | bit) & bit) != 0;
    });
  }

  void Clear() { entries_.clear(); }

  void FollowPointer(int32_t distance) {
    for (Entry& entry : entries_) entry.offset -= distance;
  }

 private:
  static constexpr size_t kMaxEntries = 20;
  // This trip's and the last one's. There is then always another entry to make room.
  static_assert(2 * kMaxPostponedStores < kMaxEntries);

  absl::InlinedVector<Entry, 4> entries_;
};

}  // namespace bfbench
