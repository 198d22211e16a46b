// Runs one command, measures it, and leaves nothing of it behind. See harness/system/warden.h.

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "backends/system/child.h"
#include "backends/system/interrupt.h"
#include "harness/system/plain_data.h"
#include "harness/system/warden.h"
#include "platform/platform.h"

namespace bfbench {
namespace {

// Written by the child, in shared memory, so that the time of the fork is not counted.
struct Launch {
  volatile uint64_t start_ns;
  volatile int error;
};

// A command that opens /dev/tty then fails at once, instead of being stopped until the timeout.
void LeaveTerminal() {
  const int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
  if (terminal >= 0) ioctl(terminal, TIOCNOTTY);
}

// For descendants that left the command's process group. Each one's death orphans the next.
void KillOrphans() {
  while (waitpid(-1, nullptr, WNOHANG) >= 0) {
    const std::optional<std::vector<pid_t>> processes = platform::AllProcesses();
    if (!processes) return;
    for (const pid_t process : *processes) {
      const bool is_living_child = waitpid(process, nullptr, WNOHANG) == 0;
      if (is_living_child && kill(process, SIGKILL) == 0) waitpid(process, nullptr, 0);
    }
  }
}

WardenReport Measure(char** command, double timeout_seconds) {
  LeaveTerminal();
  platform::AdoptOrphans();
  const Counters counters(Counters::From::kExec);
  void* shared =
      mmap(nullptr, sizeof(Launch), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return {.start_error = errno};
  Launch& launch = *static_cast<Launch*>(shared);
  absl::StatusOr<Child> child = Child::Fork([&] {
    launch.start_ns = NowNs();
    execvp(command[0], command);
    launch.error = errno;
    return EXIT_FAILURE;
  });
  if (!child.ok()) return {.start_error = EAGAIN};

  const Child::Event event = child->Await(Deadline(timeout_seconds));
  const uint64_t end_ns = NowNs();
  const auto [wait_status, usage] = child->Kill();
  KillOrphans();
  return {launch.error,
          event == Child::Event::kTimedOut,
          wait_status,
          {end_ns - launch.start_ns, CpuNs(usage), platform::PeakBytes(usage), counters.Read()}};
}

}  // namespace
}  // namespace bfbench

int main(int argc, char** argv) {
  if (argc < 4) return EXIT_FAILURE;
  const auto pipe = static_cast<int>(std::strtol(argv[1], nullptr, 10));
  fcntl(pipe, F_SETFD, FD_CLOEXEC);
  const bfbench::InterruptGuard guard;
  return bfbench::WriteFully(
      pipe, bfbench::ToBytes(bfbench::Measure(argv + 3, std::strtod(argv[2], nullptr))));
}
