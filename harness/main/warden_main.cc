// Runs one command, measures it, and leaves nothing of it behind. See harness/system/warden.h.

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "harness/system/warden.h"

namespace bfbench {
namespace {

constexpr uint64_t kMaxErrorBytes = uint64_t{64} << 20;
// The command's exit wakes the warden at once. Only the size of its output is looked at this often.
constexpr uint64_t kOutputCheckNs = 50'000'000;

// Written by the child, in shared memory, so that the time of the fork is not counted.
struct Launch {
  volatile uint64_t start_ns;
  volatile int error;
};

[[noreturn]] void BecomeCommand(char** command, Launch& launch) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  setpgid(0, 0);
  launch.start_ns = NowNs();
  execvp(command[0], command);
  launch.error = errno;
  _exit(EXIT_FAILURE);
}

bool IsLarger(int descriptor, uint64_t bytes) {
  struct stat file = {};
  return fstat(descriptor, &file) == 0 && static_cast<uint64_t>(file.st_size) > bytes;
}

// Leaves the child a zombie, so that its number still names its process group.
bool HasExited(pid_t child) {
  siginfo_t info = {};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == child;
}

ProcessEnd Watch(pid_t child, const sigset_t& signals, uint64_t timeout_ns, uint64_t max_output) {
  const uint64_t deadline = NowNs() + timeout_ns;
  for (uint64_t now = NowNs(); now < deadline; now = NowNs()) {
    const timespec wait = {0, static_cast<int64_t>(std::min(deadline - now, kOutputCheckNs))};
    if (sigtimedwait(&signals, nullptr, &wait) == SIGTERM) break;
    if (HasExited(child)) return ProcessEnd::kExited;
    if (IsLarger(STDOUT_FILENO, max_output) || IsLarger(STDERR_FILENO, kMaxErrorBytes)) {
      return ProcessEnd::kFlooded;
    }
  }
  return ProcessEnd::kTimedOut;
}

// For descendants that left the command's process group. Each one's death orphans the next.
void KillOrphans() {
  while (waitpid(-1, nullptr, WNOHANG) >= 0) {
    DIR* processes = opendir("/proc");
    if (processes == nullptr) return;
    while (const dirent* entry = readdir(processes)) {
      const auto process = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
      const bool is_living_child = process > 0 && waitpid(process, nullptr, WNOHANG) == 0;
      if (is_living_child && kill(process, SIGKILL) == 0) waitpid(process, nullptr, 0);
    }
    closedir(processes);
  }
}

WardenReport Supervise(char** command, uint64_t timeout_ns, uint64_t max_output) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigaddset(&signals, SIGTERM);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  setsid();  // Out of reach of Ctrl-C, which would end the warden before the command.
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  WardenReport report;
  const Counters counters(Counters::From::kExec);
  void* shared =
      mmap(nullptr, sizeof(Launch), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  const pid_t child = shared == MAP_FAILED ? -1 : fork();
  if (child < 0) {
    report.start_error = errno;
    return report;
  }
  Launch& launch = *static_cast<Launch*>(shared);
  if (child == 0) BecomeCommand(command, launch);

  report.end = Watch(child, signals, timeout_ns, max_output);
  const uint64_t end_ns = NowNs();
  kill(child, SIGKILL);
  kill(-child, SIGKILL);
  rusage usage = {};
  wait4(child, &report.wait_status, 0, &usage);
  KillOrphans();

  report.start_error = launch.error;
  report.usage = {end_ns - launch.start_ns, CpuNs(usage), PeakBytes(usage), counters.Read()};
  return report;
}

}  // namespace
}  // namespace bfbench

int main(int argc, char** argv) {
  if (argc < 5) return EXIT_FAILURE;
  const auto number = [&](int index) { return std::strtoull(argv[index], nullptr, 10); };
  const auto pipe = static_cast<int>(number(1));
  fcntl(pipe, F_SETFD, FD_CLOEXEC);
  const bfbench::WardenReport report = bfbench::Supervise(argv + 4, number(2), number(3));
  return write(pipe, &report, sizeof report) == sizeof report ? EXIT_SUCCESS : EXIT_FAILURE;
}
