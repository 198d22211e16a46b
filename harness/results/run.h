// Samples sorted into runs, programs and contenders, with nothing compared yet.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/results/sample.h"
#include "harness/results/statistics.h"

namespace bfbench {

// One thing that is timed: a backend at one level and with one set of passes, or an outside engine.
struct Contender {
  std::string backend;
  std::optional<int> opt_level;
  std::string pass_off;
  Measured measured;

  // Says no more than tells it from the others of its run.
  std::string label = {};
  // The geometric mean over Run::common_programs.
  std::optional<Estimate> speedup = {};
  std::optional<Estimate> pass_worth = {};
  // The capped geometric mean of Result::lead, unless it failed a program that an engine finished.
  std::optional<Estimate> race_score = {};

  bool is_engine() const { return !opt_level; }
};

// What one contender did on one program. One failed sample voids the times of the others.
struct Result {
  size_t contender;  // Index in Run::contenders.
  SampleStatus status = SampleStatus::kOk;
  std::string detail = {};

  std::vector<double> samples_ns = {};  // Of total time, sorted.
  Estimate total_ns = {};

  // Medians, where they were recorded.
  std::optional<double> prepare_ns = {};
  std::optional<double> run_ns = {};
  std::optional<double> commands_per_second = {};
  std::optional<double> peak_memory_bytes = {};
  std::optional<double> instructions = {};
  std::optional<double> cycles = {};
  std::optional<double> branch_misses = {};

  std::optional<Estimate> speedup = {};     // The time of ProgramResults::reference over this one.
  std::optional<Estimate> pass_worth = {};  // This time over the time with every pass on.
  std::optional<Estimate> lead = {};        // The fastest engine's time over this one.

  bool ok() const { return status == SampleStatus::kOk; }
};

struct ProgramResults {
  std::string name;
  int cell_bits;
  EofRule eof;
  std::string hash;

  std::string label = {};
  std::vector<Result> results = {};  // In the order of the contenders.

  // The baseline, or the slowest contender that finished if the baseline did not.
  std::optional<size_t> reference = {};
  std::optional<size_t> fastest_engine = {};

  // Null unless that contender tried this program, or finished it.
  const Result* Find(size_t contender) const;
  const Result* Finished(size_t contender) const;
};

// One invocation of bfbench. Only ratios within a run are free of the machine's changes of mood.
struct Run {
  std::string file;
  RunIdentity identity;
  std::vector<Contender> contenders = {};     // Backends from plain to fast, then engines.
  std::vector<ProgramResults> programs = {};  // By name.

  std::optional<size_t> baseline = {};
  // How many programs were finished by every contender that finished any.
  size_t common_programs = 0;
};

// In the order of their identifiers. Fills in times and labels; Rank fills in the ratios.
std::vector<Run> GroupIntoRuns(const std::string& file, std::span<const Sample> samples);

}  // namespace bfbench
