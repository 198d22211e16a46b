// The tape as generated code sees it: the addresses of cells, and the registers that hold copies.
#pragma once

#include <asmjit/x86.h>

#include <array>

#include "absl/functional/function_ref.h"
#include "backends/jit/cell_cache.h"
#include "frontend/dialect.h"
#include "frontend/update.h"

namespace bfbench::x86 {

using asmjit::Label;
using asmjit::x86::Assembler;
using asmjit::x86::Gp;
using asmjit::x86::Mem;

// Registers by role. The rest hold cells.
inline constexpr Gp kPointer = asmjit::x86::rbx;
inline constexpr Gp kBookmark = asmjit::x86::r13;
inline constexpr Gp kZero = asmjit::x86::r14;  // A compare with a register fuses with its jump.
inline constexpr Gp kScratch = asmjit::x86::rax;
inline constexpr Gp kScratchHigh = asmjit::x86::rdx;

// A register has a cell in its low bits and anything above them, so compares and stores go through
// Narrow, while arithmetic uses Wide and avoids partial writes.
class Cells {
 public:
  // All that is known at one point of the code.
  struct State {
    CellCache cache;
    int32_t lag = 0;  // How many cells kPointer is behind the program's pointer.
  };

  Cells(Assembler& assembler, CellWidth width) : as_(assembler), width_(width) {}

  Assembler& assembler() const { return as_; }
  CellWidth width() const { return width_; }
  State& state() { return state_; }
  CellCache& cache() { return state_.cache; }

  Gp Narrow(int reg) const;
  Gp Wide(int reg) const;
  int32_t Bytes(int64_t cells) const;
  Mem At(int32_t offset) const;

  // Moves the program's pointer, which takes no code.
  void Move(int32_t distance);
  // Moves kPointer, leaving the program's pointer and the flags as they are.
  void SetLag(int32_t lag);

  // These four pin the register that they return until it is released.
  int Allocate();
  int Load(int32_t offset);
  // For what is to be computed from `reg`: that one itself, if nothing else needs it.
  int ResultFor(int reg);
  // Gives a register that may be changed and starts out equal to `reg`, which it releases.
  int MakeWritable(int reg);
  void Pin(int reg) { ++pins_[reg]; }
  void Release(int reg) { --pins_[reg]; }
  int PinnedCount() const;

  void LoadInto(int reg, int32_t offset);
  void Store(int32_t offset, int reg);
  void StoreConstant(int32_t offset, int64_t value);

  // From here on, stores at these offsets wait in the cache.
  void Postpone(const PostponedStores& offsets) { postponed_ = offsets; }
  // Makes the waiting stores that satisfy `is_due`.
  void StoreWaiting(absl::FunctionRef<bool(const CellCache::Entry&)> is_due);
  void StoreWaiting();

  // The address of a copy of `table`, among the constants that follow the code.
  Mem Embed(const ByteTable& table);

  bool IsKnownToHold(int32_t offset, int32_t value);
  bool IsKnownToDiffer(int32_t offset, int32_t value);
  // Sets the zero flag if the cell holds `value`. `keep` loads it for later use. Without it no
  // register changes hands, so the test may follow Conform.
  void Compare(int32_t offset, int32_t value, bool keep);

  // Brings the registers and the lag in line with `target`, whose constants must be true here.
  // Leaves the flags alone.
  void Conform(const State& target);

 private:
  void Put(CellCache::Entry entry);
  void Write(const CellCache::Entry& entry);

  Assembler& as_;
  CellWidth width_;
  asmjit::Section* constants_ = nullptr;
  State state_;
  PostponedStores postponed_;
  std::array<int, 16> pins_ = {};
};

}  // namespace bfbench::x86
