#pragma once

#include "backends/backend.h"
#include "harness/runners/runner.h"

namespace bfbench {

// One backend with one set of passes, which results describe as `level` less some. It is always
// checked in process, where its final state can be seen, and timed as `measured` says. `pass_on`
// names its step in a cumulative ablation.
class BackendRunner final : public Runner {
 public:
  BackendRunner(const Backend& backend, int level, const Options& options,
                Measured measured = Measured::kInProcess, std::string pass_on = "");

  absl::StatusOr<Attempt> Try(const Case& program, const Bounds& bounds, Purpose purpose) override;

 private:
  absl::StatusOr<Attempt> RunAsProcess(const Case& program, const Bounds& bounds) const;

  const Backend& backend_;
  Options options_;
};

}  // namespace bfbench
