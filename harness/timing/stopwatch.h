// The part of timing that Google Benchmark does: it runs each round, keeps the times that the
// children measured, and writes them in its own format.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "harness/system/usage.h"

namespace bfbench {

struct Lap {
  std::string name;
  // Takes one sample. Absent when that gave no time.
  std::function<std::optional<Usage>()> take;
};

class Stopwatch {
 public:
  Stopwatch();
  ~Stopwatch();

  // Takes each lap once, in order.
  absl::Status RunRound(std::span<const Lap> laps);

  void Forget(const std::string& name);

  // The times so far, as compare.py reads them. Each name gets as many repetitions as the one with
  // the fewest laps: the medians of that many batches of its own. Called once.
  std::string Json(std::span<const std::string> context) const;

  // Whether the kernel may change the processor's speed in the middle of a run.
  static bool CpuSpeedVaries();

 private:
  class Collector;
  std::unique_ptr<Collector> collector_;
};

}  // namespace bfbench
