#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "harness/engines/engine.h"
#include "harness/engines/probe.h"
#include "harness/profile/survey.h"
#include "harness/runners/runner.h"

namespace bfbench {

// An outside engine that is given only the programs that its dialect can run. It prints each
// dialect as it probes it.
class EngineRunner final : public Runner {
 public:
  // Probes the dialect, which shows at once whether the engine can be started.
  static absl::StatusOr<std::unique_ptr<EngineRunner>> Create(EngineSpec spec, Surveyor& surveyor,
                                                              double probe_seconds);

  EngineRunner(Engine engine, Surveyor& surveyor, double probe_seconds);

  absl::StatusOr<Attempt> Try(const Case& program, const Bounds& bounds, Purpose purpose) override;

 private:
  // Why the engine cannot be expected to run a program. Absent if it can.
  using Obstacle = std::optional<std::string>;

  absl::StatusOr<EngineDialect> DialectFor(int cell_bits);
  absl::StatusOr<Obstacle> FindObstacle(const Case& program, const Bounds& bounds);
  absl::StatusOr<bool> RunsAlike(const Case& program, const Demands& demands, int cell_bits,
                                 EofRule eof, const Bounds& bounds);
  absl::StatusOr<bool> TapeSuffices(const EngineDialect& dialect, int cell_bits,
                                    const Demands& demands);

  Engine engine_;
  Surveyor& surveyor_;
  double probe_seconds_;
  std::map<int, EngineDialect> dialects_;
  std::map<std::tuple<std::string, int, EofRule>, Obstacle> obstacles_;
};

}  // namespace bfbench
