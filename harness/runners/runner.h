// What the gate and the timer see of a backend or an outside engine.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "frontend/passes/pass.h"
#include "harness/corpus/case.h"
#include "harness/results/sample.h"
#include "harness/runners/attempt.h"

namespace bfbench {

enum class Purpose { kChecking, kTiming };

// As in the columns of a results file.
struct RunnerIdentity {
  std::string name;
  std::optional<int> opt_level = {};
  std::string pass_off = {};
  Measured measured = Measured::kInProcess;
  std::string label = name;  // For messages.

  std::string pass_on = {};
  // The passes of a backend that runs them all up front, so that its ops can be counted.
  std::optional<PassSet> fixed_passes = {};

  std::string command = {};
  std::string dialect = {};
  std::optional<uint64_t> startup_ns = {};

  std::optional<std::string> flaw = {};  // What an engine's probe found wrong with it.
};

class Runner {
 public:
  explicit Runner(RunnerIdentity identity) : identity_(std::move(identity)) {}
  virtual ~Runner() = default;

  // Whatever the program or the implementation does is an Attempt. An error is the harness's own,
  // such as an interrupt or a missing executable.
  virtual absl::StatusOr<Attempt> Try(const Case& program, const Bounds& bounds,
                                      Purpose purpose) = 0;

  const RunnerIdentity& identity() const { return identity_; }

 protected:
  RunnerIdentity& mutable_identity() { return identity_; }

 private:
  RunnerIdentity identity_;
};

using Runners = std::vector<std::unique_ptr<Runner>>;

}  // namespace bfbench
