// The passes, as switches.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace bfbench {

// In the order in which they first run: identifier, name, lowest level, what it does.
// Optimize ignores the last four: they need a running program, and only `tiered` acts on them.
#define BFBENCH_PASSES(X)                                                                          \
  X(kFold, "fold", 1, "merges runs of + and -, and of < and >")                                    \
  X(kOffsets, "offsets", 2, "addresses cells by offset instead of moving to them")                 \
  X(kClear, "clear", 2, "turns [-] into a store")                                                  \
  X(kMultiply, "multiply", 2, "turns loops such as [->++<] into multiplications")                  \
  X(kScan, "scan", 2, "turns loops such as [>>] and [-<+] into searches")                          \
  X(kIfs, "ifs", 3, "turns loops that run at most once into ifs")                                  \
  X(kPolynomial, "polynomial", 3, "gives nested counting loops a closed form")                     \
  X(kSelect, "select", 3, "turns small ifs, and chains of them, into branch-free code")            \
  X(kLeap, "leap", 3, "leaps over the trips of divide and compare loops, under guards")            \
  X(kStraighten, "straighten", 3, "merges all paths through a short loop into branch-free code")   \
  X(kAffine, "affine", 3, "computes each cell of straight-line code once")                         \
  X(kConstants, "constants", 3, "uses known values of cells, and removes loops that never run")    \
  X(kTables, "tables", 3, "looks up what is computed from a single byte")                          \
  X(kDeadCode, "dead-code", 3, "removes stores that nobody reads")                                 \
  X(kRetrace, "retrace", 3, "jumps back over cells that a walk has just found nonzero")            \
  X(kFuse, "fuse", 3, "does the work of a walk back during the walk there")                        \
  X(kMemoize, "memoize", 3, "looks up what a loop over an array does to a few records at a time")  \
  X(kSpecialize, "specialize", 3, "runs code versioned by the absolute pointer and resting cells") \
  X(kSwitches, "switches", 3, "turns chains of tests, and counted walks, into multi-way branches") \
  X(kAccelerate, "accelerate", 3, "makes the like trips of a loop at once in specialised code")

enum class Pass : uint8_t {
#define BFBENCH_PASS(id, name, level, summary) id,
  BFBENCH_PASSES(BFBENCH_PASS)
#undef BFBENCH_PASS
};

struct PassInfo {
  Pass pass;
  std::string_view name;
  int level;
  std::string_view summary;
};

inline constexpr std::array kPasses = {
#define BFBENCH_PASS(id, name, level, summary) PassInfo{Pass::id, name, level, summary},
    BFBENCH_PASSES(BFBENCH_PASS)
#undef BFBENCH_PASS
};

inline constexpr int kMaxOptLevel = 3;

constexpr std::string_view Name(Pass pass) { return kPasses[static_cast<int>(pass)].name; }

// Any set is sound, though later passes find less to do without the earlier ones.
class PassSet {
 public:
  static constexpr PassSet Level(int level) {
    PassSet set;
    for (const PassInfo& info : kPasses) {
      if (info.level <= level) set = set.With(info.pass);
    }
    return set;
  }

  constexpr PassSet() = default;

  constexpr bool Has(Pass pass) const { return (bits_ & Bit(pass)) != 0; }
  constexpr PassSet With(Pass pass) const { return PassSet(bits_ | Bit(pass)); }
  constexpr PassSet Without(Pass pass) const { return PassSet(bits_ & ~Bit(pass)); }
  constexpr PassSet Without(PassSet other) const { return PassSet(bits_ & ~other.bits_); }
  // Those of the set that come no later than `last`.
  constexpr PassSet UpTo(Pass last) const { return PassSet(bits_ & (2 * Bit(last) - 1)); }

  constexpr bool operator==(const PassSet&) const = default;

 private:
  constexpr explicit PassSet(uint32_t bits) : bits_(bits) {}
  static constexpr uint32_t Bit(Pass pass) { return 1U << static_cast<int>(pass); }

  uint32_t bits_ = 0;
};

}  // namespace bfbench
