#include "harness/system/isolate.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "harness/system/deadline.h"
#include "harness/system/files.h"
#include "harness/system/interrupt.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Ends a whole reply, which tells it from that of work that called exit(0).
constexpr char kEndOfReply = '.';

// Never returns into the caller's code, not even by an exception.
[[noreturn]] void Reply(absl::FunctionRef<std::string()> work, int pipe) noexcept {
  _exit(WriteAll(pipe, "a reply", work() + kEndOfReply).ok() ? 0 : 1);
}

// False when the deadline comes before the end.
bool ReadUntil(const Deadline& deadline, int pipe, std::string& bytes) {
  std::array<char, size_t{1} << 16> buffer;
  for (pollfd readable = {pipe, POLLIN, 0}; deadline.Poll({&readable, 1});) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(pipe, buffer.data(), buffer.size()));
    if (count <= 0) return true;
    bytes.append(buffer.data(), count);
  }
  return false;
}

}  // namespace

pid_t ForkDependent() {
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) raise(SIGKILL);
    const rlimit none = {0, 0};
    setrlimit(RLIMIT_CORE, &none);
  }
  return child;
}

std::string DescribeExit(int wait_status) {
  if (WIFEXITED(wait_status)) return absl::StrCat("exited with status ", WEXITSTATUS(wait_status));
  const char* name = sigabbrev_np(WTERMSIG(wait_status));
  return name != nullptr ? absl::StrCat("was killed by SIG", name)
                         : absl::StrCat("was killed by signal ", WTERMSIG(wait_status));
}

std::string DescribeTimeout(double seconds) {
  return absl::StrCat("had not finished after ", seconds, " s");
}

absl::StatusOr<Isolated> Isolate(absl::FunctionRef<std::string()> work, double timeout_seconds) {
  BFBENCH_ASSIGN_OR_RETURN(Pipe pipe, MakePipe());
  const pid_t child = ForkDependent();
  if (child < 0) return absl::ErrnoToStatus(errno, "cannot start a process");
  setpgid(child, 0);  // On both sides, so that it is done whichever runs first.
  if (child == 0) Reply(work, pipe.writer.get());
  pipe.writer.Close();

  std::string reply;
  const bool in_time = ReadUntil(Deadline(timeout_seconds), pipe.reader.get(), reply);
  if (!in_time) kill(-child, SIGKILL);  // With any compiler that it started.
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));

  BFBENCH_RETURN_IF_ERROR(CheckInterrupt());
  if (!in_time) {
    return Isolated{Isolated::Fate::kTimedOut, DescribeTimeout(timeout_seconds)};
  }
  if (status != 0 || reply.empty()) return Isolated{Isolated::Fate::kCrashed, DescribeExit(status)};
  reply.pop_back();
  return Isolated{Isolated::Fate::kReturned, std::move(reply)};
}

}  // namespace bfbench
