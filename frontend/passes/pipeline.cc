#include "frontend/passes/pipeline.h"

#include <cstdlib>

#include "absl/strings/str_format.h"
#include "frontend/parser.h"
#include "frontend/passes/passes.h"
#include "frontend/verifier.h"

namespace bfbench {
namespace {

constexpr std::array kTextbookRules = {
    LoopRule{Pass::kClear, RewriteClear},
    LoopRule{Pass::kMultiply, RewriteMultiply},
    LoopRule{Pass::kScan, RewriteScan},
};

constexpr std::array kSummaryRules = {
    LoopRule{Pass::kPolynomial, RewritePolynomial},
    LoopRule{Pass::kSelect, RewriteSelect},
};

constexpr std::array kLeapRules = {LoopRule{Pass::kLeap, RewriteLeap}};

// A pass that breaks the IR is a fault in this program, so a debug build stops and names it.
void CheckAfter([[maybe_unused]] Pass pass, [[maybe_unused]] const Program& program) {
#ifndef NDEBUG
  if (const absl::Status status = Verify(program); !status.ok()) {
    absl::FPrintF(stderr, "after pass %s: %s\n", std::string(Name(pass)), status.message());
    std::abort();
  }
#endif
}

}  // namespace

void Optimize(Program& program, const PassContext& context) {
  const auto run = [&](Pass pass, void (*transform)(Program&, const PassContext&)) {
    if (!context.passes.Has(pass)) return;
    transform(program, context);
    CheckAfter(pass, program);
  };
  const auto rewrite_loops = [&](std::span<const LoopRule> rules, size_t max_cached_ops) {
    const auto is_on = [&](const LoopRule& rule) { return context.passes.Has(rule.pass); };
    const auto first = std::ranges::find_if(rules, is_on);
    if (first == rules.end()) return;
    RewriteLoops(program, context, rules, max_cached_ops);
    CheckAfter(first->pass, program);
  };

  run(Pass::kOffsets, DeferMoves);
  rewrite_loops(kTextbookRules, /*max_cached_ops=*/0);
  if (context.passes.Without(PassSet::Level(2)) == PassSet()) return;

  // Summaries uncover constants, and constants let more loops be summarised.
  for (int round = 0; round < 2; ++round) {
    run(Pass::kIfs, FindIfs);
    run(Pass::kAffine, SinkDrains);
    rewrite_loops(kSummaryRules, kMaxOpsInClosedForm);
    if (round == 1) {
      rewrite_loops(kLeapRules, kMaxOpsInLeap);
      run(Pass::kStraighten, StraightenLoops);
    }
    run(Pass::kAffine, MergeStraightLines);
    run(Pass::kConstants, PropagateConstants);
    run(Pass::kOffsets, DeferMoves);
  }
  run(Pass::kTables, MakeTables);
  run(Pass::kDeadCode, RemoveDeadCode);
  run(Pass::kRetrace, RetraceWalks);
  run(Pass::kFuse, FuseWalks);
}

// Small loops that stay in place take extra, as they are searched path by path.
size_t EffortOfOptimizing(const Program& program, const LoopProfile& profile) {
  constexpr size_t kSearchEffort = 12;
  size_t effort = program.ops.size();
  for (const Op& op : program.ops) {
    if (op.kind != OpKind::kLoop) continue;
    const auto counts = profile.find(uint32_t{op.source});
    const size_t size = &program.ops[op.arg] - &op;
    if (size <= kMaxOpsInLeap && counts != profile.end() && counts->second.trips_that_moved == 0 &&
        counts->second.trips_per_entry() > 1) {
      effort += kSearchEffort * size;
    }
  }
  return effort;
}

absl::StatusOr<Program> Translate(const Source& source, const Dialect& dialect,
                                  const PassContext& context) {
  const bool fold = context.passes.Has(Pass::kFold);
  absl::StatusOr<Program> program =
      Parse(source, dialect, fold ? Runs::kFolded : Runs::kOneOpPerCommand);
  if (program.ok()) Optimize(*program, context);
  return program;
}

}  // namespace bfbench
