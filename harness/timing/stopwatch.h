// The part of timing that Google Benchmark does: it runs each round, keeps the times that the
// children measured, and writes them in its own format.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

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
  void RunRound(std::span<const Lap> laps);

  void Forget(const std::string& name);

  // Every time so far, with the laps of one name as repetitions, as compare.py reads them.
  std::string Json() const;

  // Whether the kernel may change the processor's speed in the middle of a run.
  static bool CpuSpeedVaries();

 private:
  class Collector;
  std::unique_ptr<Collector> collector_;
};

}  // namespace bfbench
