#include "backends/system/child.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "absl/strings/str_cat.h"
#include "backends/system/interrupt.h"
#include "platform/platform.h"

namespace bfbench {
namespace {

// Holds back the signals that end a wait, so that none comes between a test and the sleep after it.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGCHLD);
    for (const int signal : kInterrupts) sigaddset(&held, signal);
    sigprocmask(SIG_BLOCK, &held, &earlier_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { sigprocmask(SIG_SETMASK, &earlier_, nullptr); }

  // As poll, with the signals let through.
  int Poll(std::span<pollfd> descriptors, std::chrono::nanoseconds patience) const {
    // In a program with threads, another one may take SIGCHLD.
    constexpr std::chrono::nanoseconds kLongestSleep = std::chrono::milliseconds(500);
    sigset_t mask = earlier_;
    sigdelset(&mask, SIGCHLD);
    return platform::PollWithMask(descriptors, std::min(patience, kLongestSleep), mask);
  }

 private:
  sigset_t earlier_ = {};
};

// By default SIGCHLD wakes nobody. If it is ignored, as a parent may leave it, the kernel also
// throws away each child's status and times.
void HearOfChildren() {
  struct sigaction action = {};
  sigaction(SIGCHLD, nullptr, &action);
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    action.sa_handler = [](int /*signal*/) {};
    action.sa_flags = SA_RESTART;
  }
  action.sa_flags &= ~SA_NOCLDWAIT;
  sigaction(SIGCHLD, &action, nullptr);
}

// Never returns into the caller's code, not even by an exception.
[[noreturn]] void Live(absl::FunctionRef<int()> work, pid_t parent) noexcept {
  ForgetInterruptGuards();
  std::signal(SIGTERM, SIG_DFL);
  platform::SignalWhenParentEnds(SIGTERM);
  if (getppid() != parent) raise(SIGKILL);
  const rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  _exit(work());
}

}  // namespace

absl::StatusOr<Child> Child::Fork(absl::FunctionRef<int()> work) {
  HearOfChildren();
  const HeldSignals held;
  const pid_t parent = getpid();
  const pid_t id = fork();
  if (id < 0) return absl::ErrnoToStatus(errno, "cannot start a process");
  setpgid(id, 0);  // On both sides, so that it is done whichever runs first.
  if (id == 0) Live(work, parent);
  return Child(id);
}

Child::~Child() {
  if (id_ != 0) Stop();
}

// Leaves the child a zombie, so that its number still names its process group.
bool Child::HasEnded() const {
  siginfo_t info = {};
  return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

Child::Event Child::Await(const Deadline& deadline, std::span<pollfd> descriptors) const {
  return Sleep(deadline, descriptors, /*interruptible=*/true);
}

Child::Event Child::Sleep(const Deadline& deadline, std::span<pollfd> descriptors,
                          bool interruptible) const {
  for (const HeldSignals held;;) {
    if (interruptible && !CheckInterrupt().ok()) return Event::kInterrupted;
    if (HasEnded()) return Event::kEnded;
    const std::chrono::nanoseconds left = deadline.Left();
    if (left.count() <= 0) return Event::kTimedOut;
    if (held.Poll(descriptors, left) > 0) return Event::kReady;
  }
}

Child::Exit Child::Kill() {
  kill(id_, SIGKILL);  // It may have left its group.
  kill(-id_, SIGKILL);
  Exit exit;
  RetryInterrupted([&] { return wait4(id_, &exit.wait_status, 0, &exit.usage); });
  id_ = 0;
  return exit;
}

Child::Exit Child::Stop() {
  constexpr double kGraceSeconds = 5;
  if (!HasEnded()) {
    kill(id_, SIGTERM);
    Sleep(Deadline(kGraceSeconds), {}, /*interruptible=*/false);
  }
  return Kill();
}

int Exec(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  execvp(words.at(0).c_str(), arguments.data());
  return errno;
}

std::string DescribeExit(int wait_status) {
  if (WIFEXITED(wait_status)) return absl::StrCat("exited with status ", WEXITSTATUS(wait_status));
  const char* name = platform::SignalName(WTERMSIG(wait_status));
  return name != nullptr ? absl::StrCat("was killed by SIG", name)
                         : absl::StrCat("was killed by signal ", WTERMSIG(wait_status));
}

std::string DescribeTimeout(double seconds) {
  return absl::StrCat("had not finished after ", seconds, " s");
}

}  // namespace bfbench
