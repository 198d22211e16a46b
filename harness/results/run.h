// Samples sorted into runs, programs and contenders, with nothing compared yet.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "harness/results/sample.h"
#include "harness/results/statistics.h"

namespace bfbench {

// A speed-up, as the product of its two causes.
struct Gain {
  double fewer_ops;
  double cheaper_ops;
};

// One thing that is timed: a backend at one level and with one set of passes, or an outside engine.
struct Contender {
  std::string backend;
  std::optional<int> opt_level;
  std::string pass_off;
  std::string pass_on;
  Measured measured;

  std::string command;
  std::string dialect;
  std::optional<double> startup_ns;

  // Says no more than tells it from the others of its run.
  std::string label = {};

  size_t finished = 0;       // How many programs.
  size_t mean_programs = 0;  // How many of the run's common programs, which its means cover.
  // Only a contender that finished them all has these.
  std::optional<size_t> place = {};
  bool is_tied = false;
  std::optional<Estimate> mean_ns = {};

  // Geometric means.
  std::optional<Estimate> speedup = {};  // Over Run::mean_baseline.
  std::optional<Estimate> pass_worth = {};
  std::optional<Gain> gain = {};  // Over Run::op_baseline.
  // Of Result::lead, capped. Absent if it failed a program that an engine finished.
  std::optional<Estimate> race_score = {};

  bool is_engine() const { return !opt_level; }
};

// What one contender did on one program. One failed sample voids the times of the others.
struct Result {
  size_t contender;  // Index in Run::contenders.
  SampleStatus status = SampleStatus::kOk;
  std::string detail = {};

  std::vector<double> samples_ns = {};  // Of total time, sorted.
  std::map<int, double> ns_by_round = {};
  std::map<int, double> cpu_ns_by_round = {};
  Estimate total_ns = {};
  std::optional<double> mean_cpu_share = {};  // All processor time over all total time.

  // Medians, where they were recorded.
  std::optional<double> prepare_ns = {};
  std::optional<double> run_ns = {};
  std::optional<double> cpu_ns = {};
  std::optional<double> ops = {};
  std::optional<double> commands_per_second = {};
  std::optional<double> peak_memory_bytes = {};
  std::optional<double> instructions = {};
  std::optional<double> cycles = {};
  std::optional<double> branch_misses = {};

  std::optional<Estimate> speedup = {};     // The time of Run::baseline over this one.
  std::optional<Estimate> pass_worth = {};  // The time without one pass over that with it.
  std::optional<Estimate> lead = {};        // The fastest engine's time over this one.

  bool ok() const { return status == SampleStatus::kOk; }
};

struct ProgramResults {
  std::string name;
  int cell_bits;
  EofRule eof;
  std::string hash;
  std::string size;
  std::string expectation;

  std::string label = {};
  std::vector<Result> results = {};  // In the order of the contenders.

  std::optional<size_t> fastest_engine = {};

  // Null unless that contender tried this program, or finished it.
  const Result* Find(size_t contender) const;
  const Result* Finished(size_t contender) const;

  // Whether it has times although nothing independent gave its expected output.
  bool is_unconfirmed() const;
};

// One invocation of bfbench. Only ratios within a run are free of the machine's changes of mood.
struct Run {
  std::string file;
  RunIdentity identity;
  std::vector<Contender> contenders = {};     // Backends from plain to fast, then engines.
  std::vector<ProgramResults> programs = {};  // By name.

  std::optional<size_t> baseline = {};
  std::optional<size_t> mean_baseline = {};     // The same, unless that has no place.
  size_t common_programs = 0;                   // How many were finished by all that have a place.
  std::vector<size_t> standings = {};           // The contenders, the fastest first.
  std::optional<Estimate> winning_margin = {};  // The time of the second over that of the first.

  std::optional<size_t> op_baseline = {};
  size_t op_programs = 0;  // How many Contender::gain covers.

  // By its label, or failing that its backend.
  std::optional<size_t> FindContender(const std::string& name) const;
};

// The error for a flag whose value is none of the `known` names in some results.
absl::Status NoSuchName(const std::string& flag, const std::string& name,
                        const std::set<std::string>& known);

// In the order of their identifiers. Fills in times and labels; Rank fills in the ratios.
std::vector<Run> GroupIntoRuns(const std::string& file, std::span<const Sample> samples);

}  // namespace bfbench
