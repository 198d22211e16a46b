#include "backends/jit/x86/cells.h"

#include <utility>

namespace bfbench::x86 {
namespace {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): the register names.

// Those with the shortest encodings first.
constexpr std::array<int, 10> kCellRegisters = {Gp::kIdCx,  Gp::kIdSi, Gp::kIdDi,  Gp::kIdBp,
                                                Gp::kIdR8,  Gp::kIdR9, Gp::kIdR10, Gp::kIdR11,
                                                Gp::kIdR12, Gp::kIdR15};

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
  const auto* idle = std::ranges::find_if(
      kCellRegisters, [&](int reg) { return pins_[reg] == 0 && cache().CellsIn(reg) == 0; });
  const auto is_evictable = [&](const CellCache::Entry& entry) {
    return !entry.is_constant() && pins_[entry.reg] == 0;
  };
  const int reg = idle != kCellRegisters.end()
                      ? *idle
                      : std::ranges::find_if(cache().entries(), is_evictable)->reg;
  cache().ForgetIf([&](const CellCache::Entry& entry) { return entry.reg == reg; });
  Pin(reg);
  return reg;
}

int Cells::Load(int32_t offset) {
  const CellCache::Entry* cached = cache().Find(offset);
  int reg = cached != nullptr ? cached->reg : CellCache::kNoRegister;
  if (reg != CellCache::kNoRegister) {
    Pin(reg);
  } else if (cached != nullptr) {
    const int64_t constant = cached->constant;
    reg = Allocate();
    as_.mov(Wide(reg), constant);
    return reg;
  } else {
    reg = Allocate();
    LoadInto(reg, offset);
  }
  cache().Remember({offset, reg});
  return reg;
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

void Cells::Store(int32_t offset, int reg) {
  as_.mov(At(offset), Narrow(reg));
  cache().Remember({offset, reg});
}

void Cells::StoreConstant(int32_t offset, int64_t value) {
  const CellCache::Entry entry = {.offset = offset, .constant = width_.Signed(value)};
  if (const CellCache::Entry* old = cache().Find(offset); old != nullptr && *old == entry) return;
  if (entry.constant == 0) {
    as_.mov(At(offset), Narrow(kZero.id()));
  } else if (std::in_range<int32_t>(entry.constant)) {
    as_.mov(At(offset), entry.constant);
  } else {
    as_.mov(kScratch, entry.constant);
    as_.mov(At(offset), kScratch);
  }
  cache().Remember(entry);
}

void Cells::Compare(int32_t offset, int32_t value, bool keep) {
  const int64_t wanted = width_.Signed(value);
  const CellCache::Entry* cached = cache().Find(offset);
  if (keep || (cached != nullptr && !cached->is_constant())) {
    const int reg = Load(offset);
    wanted == 0 ? as_.test(Narrow(reg), Narrow(reg)) : as_.cmp(Narrow(reg), wanted);
    Release(reg);
  } else {
    wanted == 0 ? as_.cmp(At(offset), Narrow(kZero.id())) : as_.cmp(At(offset), wanted);
  }
}

void Cells::Conform(const State& target) {
  SetLag(target.lag);
  for (const CellCache::Entry& wanted : target.cache.entries()) {
    const CellCache::Entry* found = cache().Find(wanted.offset);
    if (wanted.is_constant() || (found != nullptr && *found == wanted)) continue;
    if (found == nullptr) {
      LoadInto(wanted.reg, wanted.offset);
    } else if (found->is_constant()) {
      as_.mov(Wide(wanted.reg), found->constant);
    } else {
      as_.mov(Wide(wanted.reg), Wide(found->reg));
    }
    // Whatever the register held will come from the tape, if it is wanted.
    cache().ForgetIf([&](const CellCache::Entry& entry) { return entry.reg == wanted.reg; });
  }
  state_ = target;
}

}  // namespace bfbench::x86
