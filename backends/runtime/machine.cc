#include "backends/runtime/machine.h"

#include <unistd.h>
#include <unwind.h>

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "backends/system/alarm.h"
#include "backends/system/interrupt.h"
#include "backends/system/signal_chain.h"

namespace bfbench {
namespace {

// The innermost of this thread. Handlers read it, and in any other model a shared library's
// variable may be allocated on first use.
[[gnu::tls_model("initial-exec")]] thread_local Machine* volatile running = nullptr;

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
    if (earlier_.sa_handler == SIG_IGN) sigaction(signal, &earlier_, nullptr);
  }
  ScopedHandler(const ScopedHandler&) = delete;
  ScopedHandler& operator=(const ScopedHandler&) = delete;
  ~ScopedHandler() { sigaction(signal_, &earlier_, nullptr); }

 private:
  int signal_;
  struct sigaction earlier_ = {};
};

}  // namespace

Machine::Machine(Tape& tape, Streams& streams, EofRule eof, const Limits& limits)
    : tape_(tape), streams_(streams), eof_(eof), limits_(limits) {
  buffer_size_ = streams.IsInteractive() ? 1 : output_.size();
  flush_size_ = NextFlushSize();
}

Outcome Machine::Run(absl::FunctionRef<void*()> code) {
  {
    // The stack is for a host's handlers. A command has none, and starts 1% sooner without it.
    if (!limits_.flush_on_signal) EnsureAlternateStack();
    const UnblockedSignal faults(SIGSEGV);
    std::optional<Alarm> alarm;
    const absl::Cleanup leave = [outer = running] { running = outer; };
    running = this;
    std::optional<ScopedHandler> interrupt, terminate, hang_up;
    if (limits_.flush_on_signal) {
      interrupt.emplace(SIGINT, OnInterrupt);
      terminate.emplace(SIGTERM, OnInterrupt);
      hang_up.emplace(SIGHUP, OnInterrupt);
    }
    PutHandlerFirst(SIGSEGV, OnFault);
    failure_ = SetAlarm(alarm);
    if (failure_.ok()) RunUntilStopped(code);
    if (!thrown_) Drain();

    if (absl::IsDeadlineExceeded(failure_) && IsToldToStop()) {
      ending_ = EndingWhenTold();
    } else if (!failure_.ok()) {
      ending_ = absl::IsCancelled(failure_) ? Ending::kOutputClosed : Ending::kFailed;
    }
    alarm_ = nullptr;
    if (limits_.flush_on_signal) RegainPatience();
  }
  if (signal_ != 0) raise(signal_);
  if (thrown_) std::rethrow_exception(thrown_);
  return {ending_,
          Explain(),
          final_pointer_,
          bytes_fetched_ - input_.size(),
          std::vector<const void*>(stack_.begin(), stack_.begin() + stack_depth_),
          failure_.code()};
}

absl::Status Machine::SetAlarm(std::optional<Alarm>& alarm) {
  const bool is_timed = limits_.timeout_seconds > 0;
  if (!is_timed && limits_.cancelled == nullptr) return absl::OkStatus();
  PutHandlerFirst(Alarm::kSignal, OnAlarm);
  alarm.emplace(is_timed ? std::max(limits_.timeout_seconds - limits_.seconds_spent, 1e-6) : 0,
                limits_.cancelled);
  if (alarm->error() != 0) return absl::ErrnoToStatus(alarm->error(), "cannot make a timer");
  std::atomic_signal_fence(std::memory_order_seq_cst);
  alarm_ = &*alarm;
  return absl::OkStatus();
}

void Machine::RunUntilStopped(absl::FunctionRef<void*()> code) {
  if (sigsetjmp(stop_, /*savemask=*/0) != 0) return;
  AllowInterrupts();
  const void* pointer = code();
  ForbidInterrupts();
  final_pointer_ = tape_.IndexOf(pointer);
  if (tape_.Overran()) ending_ = Ending::kTapeLimit;
}

bool Machine::OnFault(const siginfo_t& info, const ucontext_t& context) {
  Machine* machine = running;
  // A signal that was sent has no address.
  if (machine == nullptr || info.si_code <= 0 || !machine->tape_.Contains(info.si_addr)) {
    return false;
  }
  machine->StopFromHandler(Ending::kTapeLimit, context);
}

bool Machine::OnAlarm(const siginfo_t& info, const ucontext_t& context) {
  if (!platform::ThreadTimer::Sent(info)) return false;
  Machine* machine = running;
  if (machine == nullptr || machine->interruptible_ == 0) return true;
  const Alarm* alarm = machine->alarm_;
  if (alarm == nullptr || !alarm->IsDue() || alarm->InterruptedHandler(context)) return true;
  machine->StopFromHandler(machine->EndingWhenTold(), context);
}

void Machine::OnInterrupt(int signal) {
  Machine* machine = running;
  if (machine == nullptr) {
    raise(signal);  // The handler has been reset.
    return;
  }
  machine->signal_ = signal;
  LosePatience();
  if (machine->interruptible_ != 0) machine->Stop(Ending::kTimeout);
}

bool Machine::IsToldToStop() const {
  return signal_ != 0 || (alarm_ != nullptr && alarm_->IsDue());
}

Ending Machine::EndingWhenTold() const {
  return alarm_ != nullptr && alarm_->IsCancelled() ? Ending::kCancelled : Ending::kTimeout;
}

void Machine::ForbidInterrupts() {
  interruptible_ = 0;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

// First stops for whatever happened while they were forbidden.
void Machine::AllowInterrupts() {
  if (!failure_.ok() || thrown_) Stop(Ending::kFailed);
  if (bytes_written_ > limits_.output_bytes) Stop(Ending::kOutputLimit);
  if (IsToldToStop()) Stop(EndingWhenTold());
  std::atomic_signal_fence(std::memory_order_seq_cst);
  interruptible_ = 1;
  if (signal_ != 0) Stop(Ending::kTimeout);  // Unlike the alarm, it does not come again.
}

void Machine::Uninterrupted(absl::FunctionRef<absl::Status()> work) {
  ForbidInterrupts();
  Attempt(work);
  AllowInterrupts();
}

// No exception can cross the frames of generated code.
void Machine::Attempt(absl::FunctionRef<absl::Status()> work) {
  try {
    failure_.Update(work());
  } catch (...) {
    thrown_ = std::current_exception();
    if (!thrown_) throw;  // The thread is exiting, which must not be stopped.
  }
}

void Machine::AttemptOnStreams(absl::FunctionRef<absl::Status()> work) {
  if (alarm_ != nullptr) alarm_->Hold();
  Attempt(work);
  if (alarm_ != nullptr) alarm_->Release();
}

void Machine::StopFromHandler(Ending ending, const ucontext_t& context) {
  ForbidInterrupts();
  pthread_sigmask(SIG_SETMASK, &context.uc_sigmask, nullptr);  // As a return would.
  Stop(ending);
}

void Machine::Stop(Ending ending) {
  ForbidInterrupts();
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
  ForbidInterrupts();
  AttemptOnStreams([this] {
    const absl::StatusOr<std::string_view> bytes = streams_.Read();
    input_ = bytes.value_or("");
    return bytes.status();
  });
  bytes_fetched_ += input_.size();
  input_ended_ = input_.empty();
  AllowInterrupts();
  return !input_ended_;
}

uint64_t Machine::AtEndOfInput(uint64_t current) {
  if (++reads_past_end_ > limits_.reads_past_end) Stop(Ending::kReadLimit);
  if (eof_ == EofRule::kUnchanged) return current;
  return eof_ == EofRule::kZero ? 0 : tape_.width().max();
}

void Machine::Flush() {
  if (output_size_ == 0) return;
  ForbidInterrupts();
  Drain();
  AllowInterrupts();
}

void Machine::Drain() {
  if (output_size_ == 0) return;
  const size_t allowed = std::min<uint64_t>(output_size_, limits_.output_bytes - bytes_written_);
  bytes_written_ += std::exchange(output_size_, 0);
  flush_size_ = NextFlushSize();
  if (allowed > 0) AttemptOnStreams([&] { return streams_.Write({output_.data(), allowed}); });
}

// The first byte over the limit fills the buffer, so Write needs no test of its own.
size_t Machine::NextFlushSize() const {
  return std::min<uint64_t>(buffer_size_ - 1, limits_.output_bytes - bytes_written_) + 1;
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
    case Ending::kOutputLimit:
      return absl::StrCat("output limit: the program wrote more than ", limits_.output_bytes,
                          " bytes");
    case Ending::kCancelled: return "the run was cancelled";
    default: return std::string(failure_.message());
  }
}

}  // namespace bfbench
