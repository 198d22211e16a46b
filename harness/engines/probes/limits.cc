#include "harness/engines/probes/limits.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "harness/engines/probes/examiner.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Every engine takes a program below both.
constexpr int64_t kHugeCommands = 1000;
constexpr int64_t kDeepLoops = 50;

int64_t Depth(std::string_view code) {
  int64_t depth = 0;
  int64_t deepest = 0;
  for (const char command : code) {
    depth += command == '[' ? 1 : command == ']' ? -1 : 0;
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

}  // namespace

absl::StatusOr<std::optional<std::string>> FindLimit(const Engine& engine, const Job& job,
                                                     const EngineAttempt& failure,
                                                     double timeout_seconds) {
  const int64_t commands = std::ssize(job.source);
  const int64_t depth = Depth(job.source);
  const bool is_huge = commands >= kHugeCommands;
  const bool is_deep = depth >= kDeepLoops;
  if (failure.in_build && failure.end == Attempt::End::kTimeout && (is_huge || is_deep)) {
    return absl::StrCat("takes too long to build (", commands, " commands)");
  }
  if (!failure.refused) return std::nullopt;

  // The trivial programs are larger, since an engine may count ops and not commands.
  Examiner examiner(engine, job.cell_bits, timeout_seconds);
  const auto refuses = [&](const std::string& code) {
    const EngineAttempt attempt = examiner.Run({Add('A') + ">" + code + "<."});
    return attempt.refused && !(attempt.halted() && attempt.output == "A");
  };
  const std::string how = failure.halted() ? "" : "; it " + failure.message;
  std::optional<std::string> limit;
  if (is_deep && refuses("+" + Repeat("[", 2 * depth) + "-" + Repeat("]", 2 * depth))) {
    limit = absl::StrCat("nests deeper than the engine allows (", depth, " loops", how, ")");
  } else if (is_huge && refuses(Repeat("+[->+<]>-<", commands / 5))) {
    limit = absl::StrCat("is longer than the engine allows (", commands, " commands", how, ")");
  }
  BFBENCH_RETURN_IF_ERROR(examiner.status());
  return limit;
}

}  // namespace bfbench
