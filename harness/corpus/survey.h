// What a program asks of an implementation, found by running it and counting.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

#include "absl/status/statusor.h"
#include "harness/corpus/case.h"

namespace bfbench {

struct Demands {
  bool halted = false;  // If not, the rest tells only of the start of the run.
  uint64_t commands = 0;
  int64_t leftmost = 0;
  int64_t rightmost = 0;
  bool wraps = false;
  bool reads_past_end = false;
  uint64_t output_hash = 0;
};

// Surveys each program once in each dialect.
class Surveyor {
 public:
  // A few seconds' worth.
  static constexpr uint64_t kMaxCommands = 3'000'000'000;

  // Gives up soon after `max_commands`.
  absl::StatusOr<Demands> Survey(const Case& program, uint64_t max_commands = kMaxCommands);

 private:
  std::map<std::tuple<std::string, int, EofRule, uint64_t>, Demands> known_;
};

}  // namespace bfbench
