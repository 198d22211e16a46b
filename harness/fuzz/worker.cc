#include "harness/fuzz/worker.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "absl/time/time.h"
#include "harness/system/status_macros.h"

namespace bfbench::fuzz {

void Board::Post(uint64_t next_index, const Trial& next_trial, double cpu_seconds) {
  index = next_index;
  trial = next_trial;
  // Processor time, so that a busy machine does not look like a hang.
  const itimerval timer = {{}, absl::ToTimeval(absl::Seconds(cpu_seconds))};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

absl::StatusOr<std::unique_ptr<Worker>> Worker::Create() {
  void* memory =
      mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return absl::ErrnoToStatus(errno, "cannot share memory with a worker");
  return std::unique_ptr<Worker>(new Worker(new (memory) Board));
}

Worker::~Worker() {
  child_.reset();
  munmap(board_, sizeof(Board));
}

absl::Status Worker::Start(Work work, Noise noise) {
  *board_ = {.trial = {}, .tally = board_->tally, .symptom = {}};
  const auto live = [&] {
    if (noise == Noise::kDiscarded) dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    if (const std::optional<Failure> failure = work(*board_)) {
      board_->symptom = failure->symptom;
      failure->detail.copy(board_->detail.data(), board_->detail.size() - 1);
    }
    board_->finished = true;
    return 0;
  };
  BFBENCH_ASSIGN_OR_RETURN(Child child, Child::Fork(live));
  child_.emplace(std::move(child));
  return absl::OkStatus();
}

std::optional<Failure> Worker::Finish(const Deadline& deadline) {
  const bool has_ended = child_->Await(deadline) == Child::Event::kEnded;
  const int status = child_->Stop().wait_status;
  child_.reset();
  if (!has_ended) return std::nullopt;
  if (board_->finished) {
    if (!board_->symptom) return std::nullopt;
    return Failure{*board_->symptom, board_->detail.data()};
  }
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF) return Hang();
  return {{Symptom::kCrash, "the process " + DescribeExit(status)}};
}

}  // namespace bfbench::fuzz
