#include "backends/jit/x86/cells.h"

#include <utility>

namespace bfbench::x86 {
namespace {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): the register names.

// Those with the shortest encodings first.
constexpr std::array<int, 10> kCellRegisters = {Gp::kIdCx,  Gp::kIdSi, Gp::kIdDi,  Gp::kIdBp,
                                                Gp::kIdR8,  Gp::kIdR9, Gp::kIdR10, Gp::kIdR11,
                                                Gp::kIdR12, Gp::kIdR15};

struct RegisterMove {
  int to;
  int from;
};
using Moves = absl::InlinedVector<RegisterMove, kCellRegisters.size()>;

void MoveAtOnce(Assembler& as, Moves moves) {
  while (!moves.empty()) {
    const auto* ready = std::ranges::find_if(moves, [&](const RegisterMove& move) {
      return std::ranges::count(moves, move.to, &RegisterMove::from) == 0;
    });
    if (ready != moves.end()) {
      as.mov(gpq(ready->to), gpq(ready->from));
      moves.erase(ready);
    } else {
      // Only cycles are left.
      as.mov(kScratch, gpq(std::exchange(moves.front().from, kScratch.id())));
    }
  }
}

}  // namespace

Gp Cells::Narrow(int reg) const {
  switch (width_.bits()) {
    case 8: return gpb(reg);
    case 16: return gpw(reg);
    default: return Wide(reg);
  }
}

Gp Cells::Wide(int reg) const { return width_.bits() == 64 ? Gp(gpq(reg)) : Gp(gpd(reg)); }

// asmjit would cut an oversized displacement short without a word.
int32_t Cells::Bytes(int64_t cells) const {
  const int64_t bytes = cells * width_.bytes();
  if (!std::in_range<int32_t>(bytes)) as_.reportError(asmjit::kErrorInvalidDisplacement);
  return static_cast<int32_t>(bytes);
}

Mem Cells::At(int32_t offset) const {
  return ptr(kPointer, Bytes(int64_t{state_.lag} + offset), width_.bytes());
}

void Cells::Move(int32_t distance) {
  state_.lag += distance;
  cache().FollowPointer(distance);
}

void Cells::SetLag(int32_t lag) {
  if (lag != state_.lag) as_.lea(kPointer, ptr(kPointer, Bytes(int64_t{state_.lag} - lag)));
  state_.lag = lag;
}

int Cells::Allocate() {
  const uint32_t in_use = cache().Registers();
  const auto* idle = std::ranges::find_if(
      kCellRegisters, [&](int reg) { return pins_[reg] == 0 && (in_use >> reg & 1) == 0; });
  if (idle != kCellRegisters.end()) {
    Pin(*idle);
    return *idle;
  }

  // The least recently used, but one whose store is waiting only as a last resort.
  const auto reluctance = [&](const CellCache::Entry& entry) {
    return std::pair(entry.is_constant() || pins_[entry.reg] > 0, entry.unstored);
  };
  const int reg = std::ranges::min(cache().entries(), {}, reluctance).reg;
  const auto is_evicted = [&](const CellCache::Entry& entry) { return entry.reg == reg; };
  StoreWaiting(is_evicted);
  cache().ForgetIf(is_evicted);
  Pin(reg);
  return reg;
}

int Cells::Load(int32_t offset) {
  const CellCache::Entry* cached = cache().Find(offset);
  CellCache::Entry entry = cached != nullptr ? *cached : CellCache::Entry{offset};
  if (cached == nullptr) {
    LoadInto(entry.reg = Allocate(), offset);
  } else if (entry.is_constant()) {
    const int reg = Allocate();
    as_.mov(Wide(reg), entry.constant);
    return reg;
  } else {
    Pin(entry.reg);
  }
  cache().Remember(entry);
  return entry.reg;
}

int Cells::ResultFor(int reg) {
  if (pins_[reg] > 1 || cache().CellsIn(reg) > 0) return Allocate();
  Pin(reg);
  return reg;
}

int Cells::MakeWritable(int reg) {
  const int result = ResultFor(reg);
  if (result != reg) as_.mov(Wide(result), Wide(reg));
  Release(reg);
  return result;
}

int Cells::PinnedCount() const {
  return static_cast<int>(std::ranges::count_if(pins_, [](int pins) { return pins > 0; }));
}

void Cells::LoadInto(int reg, int32_t offset) {
  width_.bits() < 32 ? as_.movzx(Wide(reg), At(offset)) : as_.mov(Wide(reg), At(offset));
}

void Cells::Store(int32_t offset, int reg) { Put({offset, reg}); }

void Cells::StoreConstant(int32_t offset, int64_t value) {
  const CellCache::Entry entry = {.offset = offset, .constant = width_.Signed(value)};
  if (const CellCache::Entry* old = cache().Find(offset); old == nullptr || *old != entry)
    Put(entry);
}

void Cells::Put(CellCache::Entry entry) {
  entry.unstored = std::ranges::count(postponed_, entry.offset) > 0;
  if (!entry.unstored) Write(entry);
  cache().Remember(entry);
}

void Cells::Write(const CellCache::Entry& entry) {
  if (!entry.is_constant() || entry.constant == 0) {
    as_.mov(At(entry.offset), Narrow(entry.is_constant() ? kZero.id() : entry.reg));
  } else if (std::in_range<int32_t>(entry.constant)) {
    as_.mov(At(entry.offset), entry.constant);
  } else {
    as_.mov(kScratch, entry.constant);
    as_.mov(At(entry.offset), kScratch);
  }
}

void Cells::StoreWaiting(absl::FunctionRef<bool(const CellCache::Entry&)> is_due) {
  for (const CellCache::Entry& entry : cache().entries()) {
    if (!entry.unstored || !is_due(entry)) continue;
    Write(entry);
    cache().SetStored(entry);
  }
}

void Cells::StoreWaiting() {
  StoreWaiting([](const CellCache::Entry& /*entry*/) { return true; });
}

Mem Cells::Embed(const ByteTable& table) {
  if (constants_ == nullptr) {
    const asmjit::Error error = as_.code()->newSection(&constants_, ".rodata", SIZE_MAX,
                                                       asmjit::SectionFlags::kReadOnly, 64);
    if (error != asmjit::kErrorOk) as_.reportError(error);
  }
  const Label start = as_.newLabel();
  if (constants_ == nullptr) return ptr(start);
  asmjit::Section* const code = as_.currentSection();
  as_.section(constants_);
  as_.bind(start);
  as_.embed(table.data(), table.size());
  as_.section(code);
  return ptr(start);
}

bool Cells::IsKnownToHold(int32_t offset, int32_t value) {
  const CellCache::Entry* cached = cache().Find(offset);
  return cached != nullptr && cached->is_constant() && cached->constant == width_.Signed(value);
}

bool Cells::IsKnownToDiffer(int32_t offset, int32_t value) {
  const CellCache::Entry* cached = cache().Find(offset);
  if (cached == nullptr) return false;
  return cached->is_constant() ? cached->constant != width_.Signed(value)
                               : cached->is_nonzero && value == 0;
}

void Cells::Compare(int32_t offset, int32_t value, bool keep) {
  const int64_t wanted = width_.Signed(value);
  const CellCache::Entry* cached = cache().Find(offset);
  if (cached != nullptr && cached->is_constant()) {
    as_.mov(Wide(kScratch.id()), cached->constant);
    as_.cmp(Narrow(kScratch.id()), wanted);
  } else if (keep || cached != nullptr) {
    const int reg = Load(offset);
    wanted == 0 ? as_.test(Narrow(reg), Narrow(reg)) : as_.cmp(Narrow(reg), wanted);
    Release(reg);
  } else {
    wanted == 0 ? as_.cmp(At(offset), Narrow(kZero.id())) : as_.cmp(At(offset), wanted);
  }
}

void Cells::Conform(const State& target) {
  StoreWaiting([&](const CellCache::Entry& entry) {
    const CellCache::Entry* wanted = target.cache.Find(entry.offset);
    return wanted == nullptr || !wanted->unstored;
  });
  SetLag(target.lag);

  Moves moves;
  for (const CellCache::Entry& wanted : target.cache.entries()) {
    const CellCache::Entry* found = cache().Find(wanted.offset);
    if (!wanted.is_constant() && found != nullptr && !found->is_constant() &&
        found->reg != wanted.reg) {
      moves.push_back({wanted.reg, found->reg});
    }
  }
  MoveAtOnce(as_, std::move(moves));
  for (const CellCache::Entry& wanted : target.cache.entries()) {
    if (wanted.is_constant()) continue;
    const CellCache::Entry* found = cache().Find(wanted.offset);
    if (found == nullptr) {
      LoadInto(wanted.reg, wanted.offset);
    } else if (found->is_constant()) {
      as_.mov(Wide(wanted.reg), found->constant);
    }
  }
  state_ = target;
}

}  // namespace bfbench::x86
