// The passes, as switches, and what they are told and tell.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace bfbench {

// In the order in which they first run: identifier, name, lowest level, what it does.
#define BFBENCH_PASSES(X)                                                                        \
  X(kFold, "fold", 1, "merges runs of + and -, and of < and >")                                  \
  X(kOffsets, "offsets", 2, "addresses cells by offset instead of moving to them")               \
  X(kClear, "clear", 2, "turns [-] into a store")                                                \
  X(kMultiply, "multiply", 2, "turns loops such as [->++<] into multiplications")                \
  X(kScan, "scan", 2, "turns loops such as [>>] and [-<+] into searches")                        \
  X(kIfs, "ifs", 3, "turns loops that run at most once into ifs")                                \
  X(kPolynomial, "polynomial", 3, "gives nested counting loops a closed form")                   \
  X(kSelect, "select", 3, "turns small ifs, and chains of them, into branch-free code")          \
  X(kLeap, "leap", 3, "leaps over the trips of divide and compare loops, under guards")          \
  X(kStraighten, "straighten", 3, "merges all paths through a short loop into branch-free code") \
  X(kAffine, "affine", 3, "computes each cell of straight-line code once")                       \
  X(kConstants, "constants", 3, "uses known values of cells, and removes loops that never run")  \
  X(kTables, "tables", 3, "looks up what is computed from a single byte")                        \
  X(kDeadCode, "dead-code", 3, "removes stores that nobody reads")                               \
  X(kRetrace, "retrace", 3, "jumps back over cells that a walk has just found nonzero")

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

// Every distinct rewrite, so that the fuzzer can tell whether it has reached them all.
#define BFBENCH_REWRITES(X)                         \
  X(kMoveDeferred, "move-deferred")                 \
  X(kClearLoop, "clear-loop")                       \
  X(kMultiplyLoop, "multiply-loop")                 \
  X(kScanLoop, "scan-loop")                         \
  X(kSearchLoop, "search-loop")                     \
  X(kLoopToIf, "loop-to-if")                        \
  X(kCountingLoop, "counting-loop")                 \
  X(kPeeledCountingLoop, "peeled-counting-loop")    \
  X(kTriangularSum, "triangular-sum")               \
  X(kAlternatingLoop, "alternating-loop")           \
  X(kIfFlattened, "if-flattened")                   \
  X(kChainUnnested, "chain-unnested")               \
  X(kCountingLeap, "counting-leap")                 \
  X(kDividingLeap, "dividing-leap")                 \
  X(kLoopStraightened, "loop-straightened")         \
  X(kGuardedStraightening, "guarded-straightening") \
  X(kBlockMerged, "block-merged")                   \
  X(kTableMade, "table-made")                       \
  X(kConstantUsed, "constant-used")                 \
  X(kBranchResolved, "branch-resolved")             \
  X(kDeadLoop, "dead-loop")                         \
  X(kDeadStore, "dead-store")                       \
  X(kWalkRetraced, "walk-retraced")                 \
  X(kValueAssumed, "value-assumed")                 \
  X(kLoopForked, "loop-forked")

enum class Rewrite : uint8_t {
#define BFBENCH_REWRITE(id, name) id,
  BFBENCH_REWRITES(BFBENCH_REWRITE)
#undef BFBENCH_REWRITE
};

inline constexpr std::array kRewriteNames = {
#define BFBENCH_REWRITE(id, name) std::string_view(name),
    BFBENCH_REWRITES(BFBENCH_REWRITE)
#undef BFBENCH_REWRITE
};

// Indexed like kRewriteNames.
using RewriteCounts = std::array<uint64_t, kRewriteNames.size()>;

struct RewriteRecord {
  Rewrite rewrite;
  uint32_t source;  // For a loop, the position of its `[`.
};

// What one loop, if or scan has been seen to do.
struct LoopCounts {
  uint64_t reached = 0;  // Times that control came to it.
  uint64_t entered = 0;  // Of those, the times that it made a trip.
  uint64_t trips = 0;
  uint64_t trips_that_moved = 0;  // That ended elsewhere on the tape than they began.

  double share_entered() const { return Ratio(entered, reached); }
  // How often the first test goes its rarer way.
  double share_surprising() const { return std::min(share_entered(), 1 - share_entered()); }
  double trips_per_entry() const { return Ratio(trips, entered); }
  double trips_per_reach() const { return Ratio(trips, reached); }

  static double Ratio(uint64_t part, uint64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  }
};

// By the source position of each `[`, which ops keep through every pass.
using LoopProfile = absl::flat_hash_map<uint32_t, LoopCounts>;

struct PassContext {
  PassSet passes;
  RewriteCounts* rewrites = nullptr;
  LoopProfile* profile = nullptr;  // Steers what is worth doing, never what is sound.
  std::vector<RewriteRecord>* log = nullptr;

  void Record(Rewrite rewrite, uint32_t source) const {
    if (rewrites != nullptr) ++(*rewrites)[static_cast<int>(rewrite)];
    if (log != nullptr) log->push_back({rewrite, source});
  }

  // Null for a loop that has not been seen to run.
  const LoopCounts* Observed(uint32_t source) const {
    if (profile == nullptr) return nullptr;
    const auto found = profile->find(source);
    return found == profile->end() || found->second.reached == 0 ? nullptr : &found->second;
  }

  // For a test that a rewrite has taken out of the body of `outer`.
  void ExpectReachedLike(uint32_t source, uint32_t outer) const {
    if (Observed(source) != nullptr && Observed(outer) != nullptr) {
      profile->at(source).reached = std::max(Observed(source)->reached, Observed(outer)->reached);
    }
  }

  // For a loop that a rewrite has left only as a fallback.
  void ExpectNoEntries(uint32_t source) const {
    if (profile != nullptr) (*profile)[source] = {.reached = 1};
  }
};

}  // namespace bfbench
