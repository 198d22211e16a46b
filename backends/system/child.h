// The one place where child processes are started, awaited and ended: samples, engines, the C
// compiler and the fuzzer's workers.
#pragma once

#include <poll.h>
#include <sys/resource.h>
#include <sys/types.h>

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "backends/system/deadline.h"

namespace bfbench {

// A child leads a process group of its own, which ends with it. It dumps no core, and gets SIGTERM
// when the thread that started it dies.
class Child {
 public:
  enum class Event { kEnded, kReady, kTimedOut, kInterrupted };

  struct Exit {
    int wait_status = 0;
    rusage usage = {};
  };

  // The child calls `work` and exits with what that returns.
  static absl::StatusOr<Child> Fork(absl::FunctionRef<int()> work);

  Child(Child&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  Child& operator=(Child&&) = delete;
  ~Child();

  bool HasEnded() const;

  // Sleeps until the child ends, one of the descriptors is ready, the deadline passes or an
  // InterruptGuard catches a signal.
  Event Await(const Deadline& deadline, std::span<pollfd> descriptors = {}) const;

  // Either of these is the last call, and collects a child that has ended by itself too. Stop sends
  // SIGTERM first, so that a fork of this program can end children of its own.
  Exit Kill();
  Exit Stop();

 private:
  explicit Child(pid_t id) : id_(id) {}

  Event Sleep(const Deadline& deadline, std::span<pollfd> descriptors, bool interruptible) const;

  pid_t id_;
};

// Becomes the command, which is looked up on PATH. Returns only on failure, with the errno.
int Exec(std::vector<std::string> words);

// Such as "was killed by SIGSEGV" or "exited with status 1".
std::string DescribeExit(int wait_status);
std::string DescribeTimeout(double seconds);

}  // namespace bfbench
