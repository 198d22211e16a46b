// A child process that runs trial after trial until one fails. It posts each on a board in shared
// memory first, so that a crash or a hang is pinned on its trial at no cost to the others.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "backends/system/child.h"
#include "harness/fuzz/failure.h"
#include "harness/fuzz/trial.h"

namespace bfbench::fuzz {

struct Tally {
  uint64_t programs = 0;
  uint64_t runs = 0;
  RewriteCounts rewrites = {};
};

struct Board {
  // Announces a trial, and ends the process if the next is `cpu_seconds` in coming.
  void Post(uint64_t next_index, const Trial& next_trial, double cpu_seconds);

  uint64_t index = 0;  // What the work needs to make the program again.
  Trial trial;
  Tally tally;  // Adds up over all the work that the worker is given.

  bool finished = false;
  std::optional<Symptom> symptom;
  std::array<char, 512> detail = {};
};

// What a failed assertion or a sanitizer prints.
enum class Noise { kDiscarded, kShown };

class Worker {
 public:
  using Work = absl::FunctionRef<std::optional<Failure>(Board&)>;

  static absl::StatusOr<std::unique_ptr<Worker>> Create();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // Does `work` in a new process, which dies with this one.
  absl::Status Start(Work work, Noise noise = Noise::kDiscarded);

  // Whether Finish would return at once.
  bool HasEnded() const { return child_->HasEnded(); }

  // Waits for the end. A failure belongs to the trial on the board. Work that the deadline or an
  // interrupt cuts short has none.
  std::optional<Failure> Finish(const Deadline& deadline = Deadline());

  const Board& board() const { return *board_; }

 private:
  explicit Worker(Board* board) : board_(board) {}

  Board* board_;
  std::optional<Child> child_;
};

}  // namespace bfbench::fuzz
