// One function a pass. Each one's file opens with what it rewrites and why that is sound.
#pragma once

#include "frontend/passes/loop_rewriter.h"

namespace bfbench {

// No larger loop is summarised. The time to try grows faster than the size, and what compilers
// write for one arithmetic operation is smaller than this.
inline constexpr size_t kMaxOpsInClosedForm = 128;
inline constexpr size_t kMaxOpsInLeap = 160;

// Remarks that several passes make.
inline constexpr std::string_view kTooLong = "is too long";
inline constexpr std::string_view kTooComplex = "its formulas grow too large";
inline constexpr std::string_view kTooFar = "touches cells too far away to speculate on";
inline constexpr std::string_view kBranchesAreCheaper = "costs less with its branches";

void DeferMoves(Program& program, const PassContext& context);
void FindIfs(Program& program, const PassContext& context);
void SinkDrains(Program& program, const PassContext& context);
void StraightenLoops(Program& program, const PassContext& context);
void MergeStraightLines(Program& program, const PassContext& context);
void MakeTables(Program& program, const PassContext& context);
void PropagateConstants(Program& program, const PassContext& context);
void RemoveDeadCode(Program& program, const PassContext& context);
void RetraceWalks(Program& program, const PassContext& context);
void FuseWalks(Program& program, const PassContext& context);

// Rules for RewriteLoops.
bool RewriteClear(const LoopSite& site, std::vector<Op>& replacement);
bool RewriteMultiply(const LoopSite& site, std::vector<Op>& replacement);
bool RewriteScan(const LoopSite& site, std::vector<Op>& replacement);
bool RewritePolynomial(const LoopSite& site, std::vector<Op>& replacement);
bool RewriteSelect(const LoopSite& site, std::vector<Op>& replacement);
bool RewriteLeap(const LoopSite& site, std::vector<Op>& replacement);

}  // namespace bfbench
