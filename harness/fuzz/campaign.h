// A run of the fuzzer: workers try programs, and each failure is investigated while the rest go on.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "backends/registry.h"
#include "harness/fuzz/investigator.h"
#include "harness/fuzz/outsider.h"

namespace bfbench::fuzz {

struct Plan {
  // Program number N and its trials follow from the seed and N, whichever job takes it.
  uint64_t seed = 0;
  int jobs = 1;

  // The first of these to be reached ends the campaign.
  absl::Duration duration = absl::InfiniteDuration();
  uint64_t max_programs = std::numeric_limits<uint64_t>::max();
  uint64_t max_findings = std::numeric_limits<uint64_t>::max();

  std::vector<const Backend*> backends = {};
  std::span<const Outsider> outsiders = {};
  std::span<const Backend* const> witnesses = Backends();
  std::vector<Specimen> originals = {};  // To mutate.

  // Each of these that is set stays fixed, instead of varying from trial to trial.
  std::optional<int> cell_bits = {};
  std::optional<EofRule> eof = {};
  std::optional<PassSet> passes = {};
  std::optional<Vectors> vectors = {};
  std::optional<double> warm_up = {};
  std::optional<int> registers = {};
  PassSet disabled = {};
};

// `trial`, with the switches that the plan fixes.
Trial Pinned(const Plan& plan, const Trial& trial);

struct Summary {
  Tally tally;
  uint64_t findings = 0;
  uint64_t repeats = 0;     // Failures not reported, being like findings that were.
  uint64_t unfinished = 0;  // Runs that were still going when the time was up.
};

class Observer {
 public:
  virtual ~Observer() = default;
  virtual void OnProgress(const Summary& so_far) = 0;
  // `program` is the number of the program that it was shrunk from. An error ends the campaign.
  virtual absl::Status OnFinding(const Finding& finding, uint64_t program) = 0;
};

// An interrupt ends it early, and is no error.
absl::StatusOr<Summary> RunCampaign(const Plan& plan, Observer& observer);

}  // namespace bfbench::fuzz
