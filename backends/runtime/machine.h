// What a running program sees of the world, and the limits that can stop it.
#pragma once

#include <array>
#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <exception>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "backends/runtime/streams.h"
#include "backends/runtime/tape.h"

namespace bfbench {

class Alarm;

struct Limits {
  uint64_t reads_past_end = 100'000;
  double timeout_seconds = 0;  // 0 for none.
  double seconds_spent = 0;    // Of those, before the program starts.
  // Whether SIGINT, SIGTERM and SIGHUP flush the output before they end the process. That takes
  // over their handlers for the run, so it is only for a program with one thread.
  bool flush_on_signal = false;
  bool trace_stack = false;  // Whether to fill Outcome::stack.
  uint64_t output_bytes = std::numeric_limits<uint64_t>::max();
  // Any thread or signal handler may set this to stop the run. It outlives the run.
  const std::atomic<bool>* cancelled = nullptr;
};

enum class Ending {
  kHalted,
  kTapeLimit,
  kReadLimit,
  kTimeout,
  kOutputLimit,
  kCancelled,
  kOutputClosed,  // The reader went away.
  kFailed,        // Input, output or code generation failed.
};

struct Outcome {
  Ending ending = Ending::kHalted;
  std::string message;  // Why it did not halt. Names the limit and its flag.
  int64_t pointer = 0;  // Where it halted, in cells from the origin.
  uint64_t bytes_read = 0;
  // Code addresses at a limit, from the innermost call out to the first in generated code.
  std::vector<const void*> stack = {};
  absl::StatusCode failure = absl::StatusCode::kOk;  // Of what kind, if it is kFailed.
};

// A limit ends a run by a long jump, so code that runs on a Machine keeps nothing that needs a
// destructor on the stack, except inside Uninterrupted. The jump never leaves a call to Streams.
// Machines are independent: each thread may run its own, and Streams may run another.
class Machine {
 public:
  Machine(Tape& tape, Streams& streams, EofRule eof, const Limits& limits);

  // Calls `code`, which returns the final pointer, then flushes the output however it ended.
  // An exception from Streams or inside Uninterrupted ends the run, and is thrown again from here.
  Outcome Run(absl::FunctionRef<void*()> code);

  template <typename Cell>
  Cell* origin() const {
    return reinterpret_cast<Cell*>(tape_.origin());
  }

  const Tape& tape() const { return tape_; }

  // The new value of a cell that holds `current`, after `,`.
  uint64_t Read(uint64_t current) {
    if (input_.empty() && !Refill()) return AtEndOfInput(current);
    const uint8_t byte = input_.front();
    input_.remove_prefix(1);
    return byte;
  }

  void Write(uint8_t byte) {
    output_[output_size_] = static_cast<char>(byte);
    if (++output_size_ >= flush_size_) Flush();
  }

  // Prints the cells around `cell` to standard error.
  void Debug(const void* cell);

  // Calls `work`, which may allocate: a timeout waits until it is done. An error ends the run.
  void Uninterrupted(absl::FunctionRef<absl::Status()> work);

 private:
  static bool OnFault(const siginfo_t& info, const ucontext_t& context);
  static bool OnAlarm(const siginfo_t& info, const ucontext_t& context);
  static void OnInterrupt(int signal);

  absl::Status SetAlarm(std::optional<Alarm>& alarm);
  void RunUntilStopped(absl::FunctionRef<void*()> code);
  void ForbidInterrupts();
  void AllowInterrupts();
  void Attempt(absl::FunctionRef<absl::Status()> work);
  void AttemptOnStreams(absl::FunctionRef<absl::Status()> work);
  bool IsToldToStop() const;
  Ending EndingWhenTold() const;
  bool Refill();
  uint64_t AtEndOfInput(uint64_t current);
  void Flush();
  void Drain();
  size_t NextFlushSize() const;
  [[noreturn]] void StopFromHandler(Ending ending, const ucontext_t& context);
  [[noreturn]] void Stop(Ending ending);
  void TraceStack();
  std::string Explain() const;

  Tape& tape_;
  Streams& streams_;
  EofRule eof_;
  Limits limits_;

  std::string_view input_;
  bool input_ended_ = false;
  uint64_t bytes_fetched_ = 0;
  uint64_t reads_past_end_ = 0;

  sigjmp_buf stop_;
  Alarm* volatile alarm_ = nullptr;
  volatile std::sig_atomic_t interruptible_ = 0;
  volatile std::sig_atomic_t signal_ = 0;
  Ending ending_ = Ending::kHalted;
  absl::Status failure_;
  std::exception_ptr thrown_;
  int64_t final_pointer_ = 0;
  std::array<const void*, 32> stack_;
  size_t stack_depth_ = 0;

  uint64_t bytes_written_ = 0;  // With any that were over the limit.
  size_t output_size_ = 0;
  size_t buffer_size_;
  size_t flush_size_;
  std::array<char, size_t{1} << 16> output_;
};

// For generated code, which can call only plain functions.
inline uint64_t ReadCell(Machine* machine, uint64_t current) { return machine->Read(current); }
inline void WriteCell(Machine* machine, uint64_t cell) { machine->Write(cell); }
inline void DebugCell(Machine* machine, const void* cell) { machine->Debug(cell); }

}  // namespace bfbench
