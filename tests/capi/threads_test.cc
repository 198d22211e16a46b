#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <latch>
#include <thread>
#include <utility>

#include "tests/capi/support.h"

namespace bfbench {
namespace {

constexpr int kThreads = 6;

void OnThreads(const std::function<void(int index)>& work) {
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int index = 0; index < kThreads; ++index) threads.emplace_back(work, index);
}

using ThreadsTest = BackendTest;

TEST_P(ThreadsTest, CompileAndShareOneProgram) {
  const Program shared = Compile(kCounter);
  std::latch all_running(kThreads);
  OnThreads([&](int index) {
    const std::string input(1, static_cast<char>(250 - index));
    bool is_first = true;
    const Result overlapped = RunWatched(shared, input, {kLongSeconds}, [&] {
      if (std::exchange(is_first, false)) all_running.arrive_and_wait();
    });
    EXPECT_EQ(overlapped.output, CounterOutput(input[0]));
    EXPECT_EQ(RunOn(Compile(kCounter), input).output, overlapped.output);
    for (int again = 0; again < 2; ++again)
      EXPECT_EQ(RunOn(shared, input).output, overlapped.output);
  });
}

TEST_P(ThreadsTest, EachHasItsOwnLimits) {
  const Program program = Compile("+.>,[[>+]]+[]");
  const Token token = NewToken();
  std::latch running(1);
  std::jthread patient([&] {
    const Result result =
        RunWatched(program, "", {.token = token.get()}, [&] { running.count_down(); });
    EXPECT_EQ(result.status, BFBENCH_CANCELLED);
  });
  running.wait();
  OnThreads([&](int index) {
    EXPECT_EQ(RunOn(program, "", {kShortSeconds * (1 + index % 3)}).status, BFBENCH_TIME_LIMIT);
    EXPECT_EQ(RunOn(program, "\1", {.tape_cells = 1000U + index}).status, BFBENCH_TAPE_LIMIT);
  });
  bfbench_cancel(token.get());
}

TEST_P(ThreadsTest, ACallbackMayRunTheSameProgram) {
  const Program program = Compile(",[>+++[.-]<-]>>,[>++[.-]<-]>>,[[>+]]");
  const Result outer = RunWatched(program, "\2", {kLongSeconds}, [&] {
    EXPECT_EQ(RunOn(program, {"\0\2", 2}).output, "\2\1\2\1");
    EXPECT_EQ(RunOn(program, {"\0\0\1", 3}, {.tape_cells = 1000}).status, BFBENCH_TAPE_LIMIT);
    EXPECT_EQ(RunOutOfTime(), BFBENCH_TIME_LIMIT);
  });
  EXPECT_EQ(outer.status, BFBENCH_OK);
  EXPECT_EQ(outer.output, "\3\2\1\3\2\1");
}

BFBENCH_ON_EVERY_BACKEND(ThreadsTest);

TEST(CancelTest, OneTokenStopsEveryRunThatNamesItNowOrLater) {
  const Program program = Compiled("+.[]");
  const Token token = NewToken();
  const bfbench_limits limits = {.token = token.get()};
  std::latch all_running(kThreads);
  const std::jthread canceller([&] {
    all_running.wait();
    bfbench_cancel(token.get());
  });
  OnThreads([&](int /*index*/) {
    EXPECT_EQ(RunWatched(program, "", limits, [&] { all_running.count_down(); }).status,
              BFBENCH_CANCELLED);
  });
  const Result later = RunOn(program, "", limits);
  EXPECT_EQ(later.status, BFBENCH_CANCELLED);
  EXPECT_EQ(later.output, "");
}

TEST(CancelTest, WaitsForACallbackAndLeavesItsSystemCallsAlone) {
  const Token token = NewToken();
  int calls_finished = 0;
  const Result result = RunWatched(Compiled("+[.]"), "", {.token = token.get()}, [&] {
    bfbench_cancel(token.get());
    EXPECT_EQ(usleep(50'000), 0);
    // Nor does it stop a run that has other limits.
    EXPECT_EQ(RunOutOfTime(), BFBENCH_TIME_LIMIT);
    EXPECT_EQ(usleep(50'000), 0);
    ++calls_finished;
  });
  EXPECT_EQ(result.status, BFBENCH_CANCELLED);
  EXPECT_EQ(calls_finished, 1);
}

bool IsBlocked(int signal) {
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, nullptr, &mask);
  return sigismember(&mask, signal) == 1;
}

TEST(MaskTest, AThreadThatBlocksEverySignalHasLimitsAndKeepsItsMask) {
  OnThreads([](int index) {
    sigset_t all;
    sigfillset(&all);
    const bool blocks = index % 2 == 0;
    pthread_sigmask(blocks ? SIG_BLOCK : SIG_UNBLOCK, &all, nullptr);
    EXPECT_EQ(RunOffTheTape(), BFBENCH_TAPE_LIMIT);
    EXPECT_EQ(RunOutOfTime(), BFBENCH_TIME_LIMIT);
    for (const int signal : {SIGSEGV, SIGURG, SIGINT}) EXPECT_EQ(IsBlocked(signal), blocks);
  });
}

TEST(MaskTest, ACallbackMayChangeTheMask) {
  const Token token = NewToken();
  std::latch changed(1);
  const std::jthread runner([&] {
    const Result result = RunWatched(Compiled("+.[]"), "", {.token = token.get()}, [&] {
      sigset_t one;
      sigemptyset(&one);
      sigaddset(&one, SIGUSR2);
      pthread_sigmask(SIG_BLOCK, &one, nullptr);
      changed.count_down();
    });
    EXPECT_EQ(result.status, BFBENCH_CANCELLED);
    EXPECT_TRUE(IsBlocked(SIGUSR2));
  });
  changed.wait();
  usleep(20'000);
  bfbench_cancel(token.get());
}

TEST(ForkTest, AChildMayRunAProgramThatItsParentIsRunning) {
  const Program program = Compiled("+.>,[[>+]]+[]");
  std::latch running(1), forked(1);
  const Token token = NewToken();
  const std::jthread runner([&] {
    const Result result = RunWatched(program, "", {.token = token.get()}, [&] {
      running.count_down();
      forked.wait();
    });
    EXPECT_EQ(result.status, BFBENCH_CANCELLED);
  });
  running.wait();
  const pid_t child = fork();
  if (child == 0) {
    const bool works = RunOn(program, "", {kShortSeconds}).status == BFBENCH_TIME_LIMIT &&
                       RunOn(program, "\1", {.tape_cells = 1000}).status == BFBENCH_TAPE_LIMIT;
    execlp(works ? "true" : "false", "child", nullptr);
    _exit(1);
  }
  forked.count_down();
  int status = -1;
  EXPECT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
  bfbench_cancel(token.get());
}

}  // namespace
}  // namespace bfbench
