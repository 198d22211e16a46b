#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "harness/engines/engine.h"
#include "harness/profile/survey.h"
#include "harness/runners/runner.h"

namespace bfbench {

// An outside engine that is given only the programs that its dialect can run. It prints each
// dialect as it probes it.
class EngineRunner final : public Runner {
 public:
  // Probes the dialect, which shows at once whether the engine can be started, and times its
  // start-up.
  static absl::StatusOr<std::unique_ptr<EngineRunner>> Create(EngineSpec spec, Surveyor& surveyor,
                                                              double probe_seconds);

  EngineRunner(Engine engine, Surveyor& surveyor, double probe_seconds);

  absl::StatusOr<Attempt> Try(const Case& program, const Bounds& bounds, Purpose purpose) override;

 private:
  // Why the engine cannot be expected to run a program. Absent if it can.
  using Obstacle = std::optional<std::string>;

  // What {cell_bits} is given for a program of this width.
  int ModeFor(int cell_bits) const;
  absl::StatusOr<EngineDialect> DialectOf(int mode);
  absl::Status MeasureStartup();

  absl::StatusOr<Obstacle> FindObstacle(const Case& program, const Bounds& bounds);
  absl::StatusOr<Obstacle> FindUnmetDemand(const Case& variant, const EngineDialect& offered,
                                           int mode);
  absl::StatusOr<bool> TapeSuffices(const EngineDialect& dialect, int mode, const Demands& demands);

  Engine engine_;
  Surveyor& surveyor_;
  double probe_seconds_;
  std::map<int, EngineDialect> dialects_;  // By mode.
  std::map<std::tuple<std::string, int, EofRule>, Obstacle> obstacles_;
};

}  // namespace bfbench
