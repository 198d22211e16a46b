// How far the tape goes. The first 30,000 cells are owed; what lies outside them is open.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "harness/engines/probes/examiner.h"
#include "harness/engines/probes/probe.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Both walks test and fill every cell on the way, since an engine that checks no bounds often
// survives a few stray writes. One takes its distance from the input, and one from the source.
enum class Pace { kByInput, kBySource };

constexpr int64_t kShortestWalk = 2;
constexpr int64_t kLongestWalk = 4'000'000;
constexpr double kSecondsPerCell = 50e-6;

struct Walk {
  int64_t last;  // Negative for the left.
  Pace pace;
  bool dirty_heap = false;
  std::optional<double> timeout_seconds = {};
};

EngineAttempt Take(Examiner& examiner, const Walk& walk) {
  const int64_t steps = std::max(std::abs(walk.last), kShortestWalk);
  const std::string step = ">[.[-]]";
  const std::string fill = step + "," + Add(-'\n');
  std::string code = Add('A') + step;
  std::string input;
  if (walk.pace == Pace::kByInput) {
    absl::StrAppend(&code, fill, "[", fill, "]<");
    input = std::string(steps - kShortestWalk, 'x') + '\n';
  } else {
    code += Repeat(step + "+", steps - 1);
  }
  code += "[<]<.";
  if (walk.last < 0) code = absl::StrReplaceAll(code, {{"<", ">"}, {">", "<"}});
  return examiner.Run({.source = code, .input = input, .dirty_heap = walk.dirty_heap},
                      walk.timeout_seconds.value_or(examiner.timeout_seconds() +
                                                    kSecondsPerCell * static_cast<double>(steps)));
}

bool Arrived(const Attempt& attempt) { return attempt.halted() && attempt.output == "A"; }

Pace UsualPace(const EngineDialect& dialect) {
  return dialect.eof == EngineEof::kNoInput ? Pace::kBySource : Pace::kByInput;
}

// The source of the walk is huge, and may be more than the engine takes.
bool IsTooLongToTell(const EngineAttempt& attempt) {
  return attempt.refused || attempt.in_build || attempt.end == Attempt::End::kUnsupported;
}

// Finds the first cell that fails, and whether the tape is to blame.
void ExplainShortTape(Examiner& examiner, int64_t failing, EngineAttempt failure) {
  const Pace pace = UsualPace(examiner.dialect);
  int64_t reached = kShortestWalk - 1;
  while (reached + 1 < failing && failure.end != Attempt::End::kTimeout) {
    const int64_t middle = (reached + failing) / 2;
    EngineAttempt attempt = Take(examiner, {middle, pace});
    (Arrived(attempt) ? reached : failing) = middle;
    if (!Arrived(attempt)) failure = std::move(attempt);
  }
  if (pace == Pace::kByInput && Arrived(Take(examiner, {failing, Pace::kBySource}))) {
    return examiner.Fail(absl::StrCat("a loop that reads a byte on each of ", failing, " trips ",
                                      WhatHappened(failure)));
  }
  const std::optional<int64_t> declared = examiner.declared().tape_cells;
  examiner.Fail(absl::StrCat(
      "a walk to cell ", failing, " ",
      failure.halted()
          ? "met a cell that was not blank, so new cells are not zeroed or the tape ends there"
          : failure.message,
      declared ? absl::StrCat(", but tape_cells is declared as ", *declared)
               : absl::StrCat("; 30000 cells are expected. If fewer are meant, declare it in an "
                              "engines file: tape_cells = ",
                              reached + 1 == failing ? absl::StrCat(failing) : "N")));
}

// Returns the seconds that the walk took for each cell.
double ProbeOwedCells(Examiner& examiner) {
  const int64_t last = std::min(examiner.dialect.cells_right, kLongestWalk);
  const Pace pace = UsualPace(examiner.dialect);
  const EngineAttempt attempt = Take(examiner, {last, pace});
  if (Arrived(attempt)) {
    const EngineAttempt dirty = Take(examiner, {last, pace, /*dirty_heap=*/true});
    // A dirty cell ends no walk late, but dirtying gigabytes that an engine only reserves can.
    if (!Arrived(dirty) && dirty.end != Attempt::End::kTimeout) {
      examiner.Fail(
          "new cells are blank only while malloc happens to return zeros: with "
          "MALLOC_PERTURB_=165, a walk along the tape " +
          WhatHappened(dirty));
    }
  } else if (pace == Pace::kByInput || !IsTooLongToTell(attempt) ||
             Arrived(examiner.Run({Add('A') + Repeat(">[.[-]]<", last) + "."}))) {
    ExplainShortTape(examiner, last, attempt);
  }
  return Seconds(attempt.usage.wall_ns) / static_cast<double>(last);
}

}  // namespace

void ProbeTape(Examiner& examiner) {
  EngineDialect& dialect = examiner.dialect;
  const std::optional<int64_t> declared = examiner.declared().tape_cells;
  dialect.cells_right = declared.value_or(kStandardTapeCells) - 1;
  const double seconds_per_cell = ProbeOwedCells(examiner);

  // Off its tape an engine may well hang, so these walks get only what the first suggests.
  const auto reaches = [&](int64_t last) {
    const auto cells = static_cast<double>(std::max(std::abs(last), dialect.cells_right));
    return Arrived(Take(examiner, {.last = last,
                                   .pace = UsualPace(dialect),
                                   .timeout_seconds = 3 + 4 * seconds_per_cell * cells}));
  };
  for (const int64_t cells : {int64_t{65'536}, kLongestProbedTape}) {
    if (declared || !reaches(cells - 1)) break;
    dialect.cells_right = cells - 1;
  }
  // Fewer stray cells than the first of these could be padding that happens to be blank.
  for (const int64_t cells : {256, 1'000, 29'999, 65'535, static_cast<int>(kLongestProbedTape)}) {
    if (cells > dialect.cells_right + 1 || !reaches(-cells)) break;
    dialect.cells_left = cells;
  }
}

absl::StatusOr<bool> ProbeReach(const Engine& engine, const EngineDialect& dialect, int cell_bits,
                                int64_t last, double timeout_seconds) {
  Examiner examiner(engine, cell_bits, timeout_seconds);
  const bool reaches = Arrived(Take(examiner, {last, UsualPace(dialect)}));
  BFBENCH_RETURN_IF_ERROR(examiner.status());
  return reaches;
}

}  // namespace bfbench
