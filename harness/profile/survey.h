// What a program asks of an implementation, from a profile taken in a child process.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

#include "absl/status/statusor.h"
#include "harness/corpus/case.h"

namespace bfbench {

inline constexpr double kMaxExactCount = 0x1p53;

struct Demands {
  bool halted = false;  // If not, the rest tells only of the start of the run.
  double commands = 0;  // Exact up to kMaxExactCount.
  int64_t leftmost = 0;
  int64_t rightmost = 0;
  bool wraps = false;
  bool reads_past_end = false;
  bool writes_wide = false;
  uint64_t output_hash = 0;
};

// Surveys each program once in each dialect.
class Surveyor {
 public:
  // A few seconds' worth.
  static constexpr int64_t kMaxSteps = 4'000'000'000;

  // Gives up after `max_steps`, as RunProfiled counts them.
  absl::StatusOr<Demands> Survey(const Case& program, int64_t max_steps = kMaxSteps);

 private:
  std::map<std::tuple<std::string, int, EofRule, int64_t>, Demands> known_;
};

}  // namespace bfbench
