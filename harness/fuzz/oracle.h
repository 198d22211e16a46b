#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/runtime/tape.h"
#include "harness/fuzz/failure.h"
#include "harness/fuzz/specimen.h"
#include "harness/fuzz/trial.h"
#include "harness/fuzz/worker.h"

namespace bfbench::fuzz {

// Runs trials in this process, and holds them to the reference interpreter's result. After a
// failure nothing in the process can be trusted, the oracle's own tapes included.
class Oracle {
 public:
  // An endless program that has run for `endless_seconds` counts as not having halted.
  explicit Oracle(double endless_seconds, RewriteCounts* rewrites = nullptr)
      : endless_seconds_(endless_seconds), rewrites_(rewrites) {}

  std::optional<Failure> Judge(const Sample& sample, const Trial& trial);

  // In a worker: posts the trial as number `index` first, and allows it `patience` times its
  // ExpectedSeconds. Takes engines too.
  std::optional<Failure> Judge(const Sample& sample, const Trial& trial, Board& board,
                               uint64_t index, double patience);

 private:
  struct Translation {
    PassSet passes;
    Program program;
  };

  // Like Compile, but it verifies the IR, and keeps that for the next trial of the same specimen.
  Prepared Prepare(const Specimen& specimen, const Backend& backend, const Options& options);
  absl::StatusOr<Tape*> BlankTape(const Sample& sample);

  double endless_seconds_;
  RewriteCounts* rewrites_;
  std::string translated_source_;
  Dialect translated_dialect_;
  std::vector<Translation> translations_;
  std::map<std::tuple<int, uint64_t, uint32_t>, Tape> tapes_;  // By width, length and reach.
};

}  // namespace bfbench::fuzz
