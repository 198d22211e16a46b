// The rewrites that passes and backends report.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace bfbench {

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
  X(kManyPathLeap, "many-path-leap")                \
  X(kLoopStraightened, "loop-straightened")         \
  X(kGuardedStraightening, "guarded-straightening") \
  X(kDrainSunk, "drain-sunk")                       \
  X(kBlockMerged, "block-merged")                   \
  X(kTableMade, "table-made")                       \
  X(kConstantUsed, "constant-used")                 \
  X(kBranchResolved, "branch-resolved")             \
  X(kDeadLoop, "dead-loop")                         \
  X(kDeadStore, "dead-store")                       \
  X(kWalkRetraced, "walk-retraced")                 \
  X(kWalksFused, "walks-fused")                     \
  X(kValueAssumed, "value-assumed")                 \
  X(kTailsDuplicated, "tails-duplicated")           \
  X(kLoopMemoized, "loop-memoized")                 \
  X(kWindowChanged, "window-changed")               \
  X(kChainSwitched, "chain-switched")               \
  X(kLoopAccelerated, "loop-accelerated")           \
  X(kVariableFound, "variable-found")               \
  X(kGraphCompiled, "graph-compiled")               \
  X(kProfileRenewed, "profile-renewed")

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

}  // namespace bfbench
