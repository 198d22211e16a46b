// Whether anything got faster or slower between two runs. See docs/reports.md for the reasoning.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/results/document.h"
#include "harness/results/run.h"

namespace bfbench {

struct Tolerances {
  double threshold_percent = 5;  // A slowdown past this is a regression.
  double drift_percent = 7;      // How far two runs of one build may lie apart, samples aside.
};

enum class Verdict { kFaster, kSlower, kUnsure, kBroken, kFixed, kFailing, kAdded, kRemoved };
inline constexpr std::array<std::string_view, 8> kVerdictNames = {
    "faster", "slower", "unsure", "broken", "fixed", "failing", "added", "removed"};

constexpr std::string_view Name(Verdict verdict) {
  return kVerdictNames[static_cast<int>(verdict)];
}

// One contender on one program. It points into the runs.
struct Pair {
  std::string program;
  std::string contender;
  const Result* before = nullptr;
  const Result* after = nullptr;
  std::optional<Estimate> change = {};  // The new time over the old. The interval allows for drift.
  Verdict verdict = Verdict::kUnsure;
  bool regression = false;
};

struct Comparison {
  std::string old_file;
  std::string new_file;
  Tolerances tolerances;
  std::vector<Pair> pairs = {};
  std::vector<std::string> differences = {};     // In what was measured, or where.
  std::vector<std::string> old_provenance = {};  // With the run's warnings.
  std::vector<std::string> new_provenance = {};

  bool HasRegression() const;
  bool HasCommonPair() const;
  // Fails where finding no regression would prove nothing: no two times were compared, or a plain
  // slowdown rests on too few samples.
  absl::Status CheckDecided() const;
};

Comparison Compare(const Run& before, const Run& after, const Tolerances& tolerances);

Document Tabulate(const Comparison& comparison, Medium medium = Medium::kTerminal);

}  // namespace bfbench
