#include "backends/runtime/machine.h"

#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "backends/system/interrupt.h"

namespace bfbench {
namespace {

Machine* volatile running = nullptr;
struct sigaction earlier_fault_action;

// Handles a signal for as long as it lives.
class ScopedHandler {
 public:
  ScopedHandler(int signal, void (*handler)(int)) : signal_(signal) {
    // Not deferred, as the handler leaves by a jump that restores no signal mask.
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_NODEFER | SA_RESETHAND;
    sigaction(signal, &action, &earlier_);
    // As under nohup.
    if (signal != SIGALRM && earlier_.sa_handler == SIG_IGN) sigaction(signal, &earlier_, nullptr);
  }
  ScopedHandler(const ScopedHandler&) = delete;
  ScopedHandler& operator=(const ScopedHandler&) = delete;
  ~ScopedHandler() { sigaction(signal_, &earlier_, nullptr); }

 private:
  int signal_;
  struct sigaction earlier_ = {};
};

// Zero cancels the alarm.
void SetAlarm(double seconds) {
  constexpr int64_t kMicro = 1'000'000;
  const auto micros = static_cast<int64_t>(std::ceil(std::min(seconds, 1e9) * kMicro));
  const itimerval timer = {.it_interval = {}, .it_value = {micros / kMicro, micros % kMicro}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace

Machine::Machine(Tape& tape, Streams& streams, EofRule eof, const Limits& limits)
    : tape_(tape), streams_(streams), eof_(eof), limits_(limits) {
  flush_size_ = streams.IsInteractive() ? 1 : output_.size();
  // Once for the process: the fuzzer makes too many runs to pay for system calls in each.
  [[maybe_unused]] static const int installed = [] {
    struct sigaction action = {};
    action.sa_sigaction = OnFault;
    action.sa_flags = SA_SIGINFO | SA_NODEFER;
    return sigaction(SIGSEGV, &action, &earlier_fault_action);
  }();
}

Outcome Machine::Run(absl::FunctionRef<void*()> code) {
  running = this;
  {
    std::optional<ScopedHandler> alarm, interrupt, terminate, hang_up;
    if (limits_.flush_on_signal) {
      interrupt.emplace(SIGINT, OnInterrupt);
      terminate.emplace(SIGTERM, OnInterrupt);
      hang_up.emplace(SIGHUP, OnInterrupt);
    }
    if (limits_.timeout_seconds > 0) {
      alarm.emplace(SIGALRM, OnInterrupt);
      SetAlarm(std::max(limits_.timeout_seconds - limits_.seconds_spent, 1e-6));
    }
    RunUntilStopped(code);
    failure_.Update(Drain());
    if (alarm) SetAlarm(0);
    RegainPatience();
  }
  running = nullptr;

  if (signal_ != 0 && signal_ != SIGALRM) raise(signal_);
  if (signal_ != 0 && absl::IsDeadlineExceeded(failure_)) {
    ending_ = Ending::kTimeout;
  } else if (!failure_.ok()) {
    ending_ = absl::IsCancelled(failure_) ? Ending::kOutputClosed : Ending::kFailed;
  }
  return {ending_, Explain(), final_pointer_, bytes_fetched_ - input_.size(),
          std::vector<const void*>(stack_.begin(), stack_.begin() + stack_depth_)};
}

void Machine::RunUntilStopped(absl::FunctionRef<void*()> code) {
  if (sigsetjmp(stop_, /*savemask=*/0) != 0) return;
  AllowInterrupts();
  final_pointer_ = tape_.IndexOf(code());
  interruptible_ = 0;
  if (tape_.Overran()) ending_ = Ending::kTapeLimit;
}

void Machine::OnFault(int signal, siginfo_t* info, void* /*context*/) {
  Machine* machine = running;
  if (machine != nullptr && machine->tape_.Contains(info->si_addr)) {
    machine->Stop(Ending::kTapeLimit);
  }
  // A real crash. A faulting instruction runs again on return; a sent signal is sent again.
  sigaction(signal, &earlier_fault_action, nullptr);
  if (info->si_code <= 0) raise(signal);
}

void Machine::OnInterrupt(int signal) {
  Machine* machine = running;
  machine->signal_ = signal;
  LosePatience();
  if (machine->interruptible_ != 0) machine->Stop(Ending::kTimeout);
}

void Machine::AllowInterrupts() {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  interruptible_ = 1;
  if (signal_ != 0) Stop(Ending::kTimeout);
}

void Machine::Uninterrupted(absl::FunctionRef<absl::Status()> work) {
  interruptible_ = 0;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  failure_ = work();
  if (!failure_.ok()) Stop(Ending::kFailed);
  AllowInterrupts();
}

void Machine::Stop(Ending ending) {
  interruptible_ = 0;
  ending_ = ending;
  if (limits_.trace_stack) TraceStack();
  siglongjmp(stop_, 1);
}

// The unwinder steps out of a signal handler too, and ends at code for which it has no tables.
void Machine::TraceStack() {
  const auto note = [](_Unwind_Context* frame, void* data) {
    Machine& machine = *static_cast<Machine*>(data);
    int was_interrupted = 0;
    const uintptr_t next = _Unwind_GetIPInfo(frame, &was_interrupted);
    // A return address may already belong to the code after the call's loop.
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as numbers.
    machine.stack_[machine.stack_depth_++] =
        reinterpret_cast<void*>(next - (was_interrupted != 0 ? 0 : 1));
    return machine.stack_depth_ < machine.stack_.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  _Unwind_Backtrace(note, this);
}

bool Machine::Refill() {
  if (input_ended_) return false;
  Flush();  // A prompt has to show before the read blocks.
  // Open to interrupts, as a read may block for ever.
  if (const absl::StatusOr<std::string_view> bytes = streams_.Read(); bytes.ok()) {
    input_ = *bytes;
  } else {
    failure_ = bytes.status();
  }
  if (!failure_.ok()) Stop(Ending::kFailed);
  bytes_fetched_ += input_.size();
  input_ended_ = input_.empty();
  return !input_ended_;
}

uint64_t Machine::AtEndOfInput(uint64_t current) {
  if (++reads_past_end_ > limits_.reads_past_end) Stop(Ending::kReadLimit);
  if (eof_ == EofRule::kUnchanged) return current;
  return eof_ == EofRule::kZero ? 0 : tape_.width().max();
}

void Machine::Flush() {
  Uninterrupted([this] { return Drain(); });
}

absl::Status Machine::Drain() {
  if (output_size_ == 0) return absl::OkStatus();
  return streams_.Write({output_.data(), std::exchange(output_size_, 0)});
}

void Machine::Debug(const void* cell) {
  const auto limit = static_cast<int64_t>(tape_.cells_each_side());
  Flush();
  Uninterrupted([&] {
    WriteFully(STDERR_FILENO, "# " + tape_.Excerpt(tape_.IndexOf(cell), -limit, limit) + '\n');
    return absl::OkStatus();
  });
}

std::string Machine::Explain() const {
  switch (ending_) {
    case Ending::kHalted: return "";
    case Ending::kTapeLimit:
      return absl::StrCat("tape limit: the program went more than ", tape_.cells_each_side(),
                          " cells from its start; --tape-cells raises the limit");
    case Ending::kReadLimit:
      return absl::StrCat("read limit: the program read past the end of input more than ",
                          limits_.reads_past_end, " times; it may expect ",
                          eof_ == EofRule::kZero ? "--eof=unchanged" : "--eof=zero", " or ",
                          eof_ == EofRule::kMinusOne ? "--eof=unchanged" : "--eof=minus-one",
                          ", and --eof-reads raises the limit");
    case Ending::kTimeout:
      return absl::StrCat("time limit: the program had not halted after ", limits_.timeout_seconds,
                          " s; --timeout raises the limit");
    default: return std::string(failure_.message());
  }
}

}  // namespace bfbench
