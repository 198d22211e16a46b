#include "harness/explain/walkthrough.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "absl/strings/str_cat.h"
#include "backends/jit/listings.h"
#include "backends/watch/op_count.h"
#include "frontend/passes/pipeline.h"
#include "frontend/printer.h"
#include "harness/profile/remarks.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// This pass and those after it need a running program.
constexpr Pass kFirstRunTimePass = Pass::kMemoize;

struct Translation {
  Program program;
  RewriteCounts rewrites;
  LoopRemarks loops;
};

absl::StatusOr<Translation> TranslateWith(PassSet passes, const Source& source,
                                          const Dialect& dialect) {
  RewriteCounts rewrites = {};
  std::vector<RewriteRecord> log;
  std::vector<Remark> remarks;
  const PassContext context = {
      .passes = passes, .rewrites = &rewrites, .log = &log, .remarks = &remarks};
  BFBENCH_ASSIGN_OR_RETURN(Program program, Translate(source, dialect, context));
  LoopRemarks loops(program, std::move(log), std::move(remarks));
  return Translation{std::move(program), rewrites, std::move(loops)};
}

// All of a step but its diff and its count.
PassStep DescribePass(const PassInfo& info, const Program& parsed, const Translation& before,
                      const Translation& after) {
  PassStep step = {info.name, info.summary, after.program};
  for (const Op& op : parsed.ops) {
    if (!op.opens()) continue;
    std::string made = after.loops.WhatWasMade(op.source);
    const auto reasons = after.loops.Reasons(op.source);
    if (!made.empty() && made != before.loops.WhatWasMade(op.source)) {
      step.made.push_back({op.source, std::move(made)});
    } else if (reasons.contains(info.pass)) {
      step.declined.push_back({op.source, std::string(reasons.at(info.pass))});
    }
  }
  for (size_t kind = 0; kind < kRewriteNames.size(); ++kind) {
    if (after.rewrites[kind] <= before.rewrites[kind]) continue;
    step.rewrites.push_back(absl::StrCat(std::string(kRewriteNames[kind]), ": ",
                                         after.rewrites[kind] - before.rewrites[kind]));
  }
  return step;
}

}  // namespace

size_t PassStep::CountLines(Change change) const {
  return std::ranges::count(diff, change, &LinkedLine::change);
}

absl::StatusOr<Walkthrough> WalkThrough(const Source& source, Options options) {
  if (source.text.size() > kMaxExplainedBytes) {
    return absl::OutOfRangeError(absl::StrCat(
        std::string(source.name), " has ", source.text.size(), " bytes, and explain takes at most ",
        kMaxExplainedBytes, "; explain a part of it, or use dump --after=PASS"));
  }
  BFBENCH_ASSIGN_OR_RETURN(Translation before, TranslateWith({}, source, options.dialect));
  Walkthrough walk;
  for (const Op& op : before.program.ops) walk.commands.push_back(op.source);
  const LineIndex lines(source.text);
  const Linker linker(lines, walk.commands);
  LinkedLines earlier_ir = linker.LinkLabelled(Print(before.program, lines));
  walk.steps.push_back({"parse", "makes one op of each command", before.program, earlier_ir});

  options.passes = PassSet::Level(kMaxOptLevel);
  for (const PassInfo& info : kPasses) {
    if (info.pass == kFirstRunTimePass) break;
    BFBENCH_ASSIGN_OR_RETURN(
        Translation after, TranslateWith(options.passes.UpTo(info.pass), source, options.dialect));
    LinkedLines ir = linker.LinkLabelled(Print(after.program, lines));
    walk.steps.push_back(DescribePass(info, walk.steps.front().program, before, after));
    walk.steps.back().diff = Diff(earlier_ir, ir);
    before = std::move(after);
    earlier_ir = std::move(ir);
  }

  const Program& optimized = walk.steps.back().program;
  BFBENCH_ASSIGN_OR_RETURN(const std::string lir, jit::ListLir(optimized, options, lines));
  BFBENCH_ASSIGN_OR_RETURN(const std::string code, jit::ListAssembly(optimized, options, lines));
  walk.lir = linker.LinkLabelled(lir);
  walk.assembly = linker.LinkAssembly(code);
  return walk;
}

void CountExecutedOps(std::vector<PassStep>& steps, ReplayedStreams& streams, const Limits& limits,
                      uint64_t tape_cells) {
  const auto count = [&](PassStep& step) {
    const auto start = std::chrono::steady_clock::now();
    step.ops_executed = CountOps(step.program, streams, limits, tape_cells);
    if (step.ops_executed) return;
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    step.why_uncounted =
        limits.timeout_seconds > 0 && spent.count() >= limits.timeout_seconds
            ? absl::StrCat("cut short after ", limits.timeout_seconds, " s (--timeout)")
            : "cut short by --tape-cells, --eof-reads or unreadable input";
  };

  count(steps.back());
  for (size_t index = steps.size() - 1; index-- > 0;) {
    PassStep& step = steps[index];
    const PassStep& later = steps[index + 1];
    if (later.is_idle()) {
      step.ops_executed = later.ops_executed;
      step.why_uncounted = later.why_uncounted;
    } else if (!later.ops_executed) {
      step.why_uncounted = "not counted, as a later step's count was cut short";
    } else if (!streams.Rewind()) {
      step.why_uncounted = "not counted, as the input was too long to keep";
    } else {
      count(step);
    }
  }
}

}  // namespace bfbench
