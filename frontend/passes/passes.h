// One function a pass. Each one's file opens with what it rewrites and why that is sound.
#pragma once

#include "frontend/passes/loop_rewriter.h"

namespace bfbench {

inline constexpr size_t kMaxOpsInLeap = 160;

void DeferMoves(Program& program, const PassContext& context);
void FindIfs(Program& program, const PassContext& context);
void StraightenLoops(Program& program, const PassContext& context);
void MergeStraightLines(Program& program, const PassContext& context);
void MakeTables(Program& program, const PassContext& context);
void PropagateConstants(Program& program, const PassContext& context);
void RemoveDeadCode(Program& program, const PassContext& context);
void RetraceWalks(Program& program, const PassContext& context);

// Rules for RewriteLoops.
bool RewriteClear(const LoopSite& site, std::vector<Op>& replacement);
bool RewriteMultiply(const LoopSite& site, std::vector<Op>& replacement);
bool RewriteScan(const LoopSite& site, std::vector<Op>& replacement);
bool RewritePolynomial(const LoopSite& site, std::vector<Op>& replacement);
bool RewriteSelect(const LoopSite& site, std::vector<Op>& replacement);
bool RewriteLeap(const LoopSite& site, std::vector<Op>& replacement);

}  // namespace bfbench
