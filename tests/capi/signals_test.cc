// The host's signals and timers. Each test has a process of its own, as it changes the handlers.
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <latch>
#include <thread>

#include "tests/capi/support.h"

namespace bfbench {
namespace {

using testing::ExitedWithCode;
using testing::KilledBySignal;

using Handler = void (*)(int, siginfo_t*, void*);

std::atomic<int> handled = 0;
struct sigaction earlier;

void Install(int signal, Handler handler, int flags = 0) {
  struct sigaction action = {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | flags;
  sigaction(signal, &action, &earlier);
}

void Count(int /*signal*/, siginfo_t* /*info*/, void* /*context*/) { ++handled; }

// As a garbage collector's write barrier does.
void OpenPage(int /*signal*/, siginfo_t* info, void* /*context*/) {
  ++handled;
  mprotect(info->si_addr, 1, PROT_READ | PROT_WRITE);
}

void Fault() {
  *static_cast<volatile char*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
}

void ExpectLimitsToWork() {
  EXPECT_EQ(RunOffTheTape(), BFBENCH_TAPE_LIMIT);
  EXPECT_EQ(RunOutOfTime(), BFBENCH_TIME_LIMIT);
}

void ExpectInOwnProcess(const std::function<void()>& test,
                        const std::function<bool(int)>& ending = ExitedWithCode(0)) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(
      {
        std::signal(SIGSEGV, SIG_DFL);  // A sanitizer has a handler.
        test();
        std::exit(testing::Test::HasFailure() ? 1 : 0);
      },
      ending, "");
}

// For the tests in which the process is to die, but not before its last step.
void ExitIfFailed() {
  if (testing::Test::HasFailure()) std::exit(1);
}

TEST(FaultTest, TheHostsHandlerGetsItsOwnFaultsWheneverItWasInstalled) {
  for (const bool is_late : {false, true}) {
    ExpectInOwnProcess([=] {
      if (is_late) ExpectLimitsToWork();
      Install(SIGSEGV, OpenPage);
      for (int round = 1; round <= 3; ++round) {
        ExpectLimitsToWork();
        Fault();
        EXPECT_EQ(RunWatched(Compiled("+.[>+]"), "", {.tape_cells = 1000}, Fault).status,
                  BFBENCH_TAPE_LIMIT);
        EXPECT_EQ(handled, 2 * round);
      }
    });
  }
}

TEST(FaultTest, AHandlerMayComeAndGoAnyNumberOfTimes) {
  ExpectInOwnProcess([] {
    for (int round = 0; round < 100; ++round) {
      Install(SIGSEGV, Count);
      EXPECT_EQ(RunOffTheTape(), BFBENCH_TAPE_LIMIT);
      sigaction(SIGSEGV, &earlier, nullptr);
      EXPECT_EQ(RunOffTheTape(), BFBENCH_TAPE_LIMIT);
    }
    EXPECT_EQ(handled, 0);
  });
}

TEST(FaultTest, ACrashIsStillACrash) {
  for (const auto crash : {Fault, +[] { raise(SIGSEGV); }}) {
    ExpectInOwnProcess([=] { RunWatched(Compiled("."), "", {}, crash); }, KilledBySignal(SIGSEGV));
  }
}

// A crash reporter that came second gives the signal back to the handler that it found.
TEST(FaultTest, ALateHandlerThatPassesACrashOnRunsOnce) {
  const Handler report = [](int signal, siginfo_t* /*info*/, void* /*context*/) {
    if (++handled > 1) _exit(1);
    sigaction(signal, &earlier, nullptr);
  };
  ExpectInOwnProcess(
      [=] {
        ExpectLimitsToWork();
        Install(SIGSEGV, report);
        ExpectLimitsToWork();
        ExitIfFailed();
        Fault();
      },
      KilledBySignal(SIGSEGV));
}

TEST(FaultTest, AHandlerForOneTimeRunsOneTime) {
  ExpectInOwnProcess(
      [] {
        Install(SIGSEGV, OpenPage, SA_RESETHAND);
        ExpectLimitsToWork();
        Fault();
        ExpectLimitsToWork();
        EXPECT_EQ(handled, 1);
        ExitIfFailed();
        Fault();
      },
      KilledBySignal(SIGSEGV));
}

TEST(FaultTest, HandlersGetAnAlternateStack) {
  ExpectInOwnProcess([] {
    Install(SIGSEGV, [](int signal, siginfo_t* info, void* context) {
      stack_t stack = {};
      sigaltstack(nullptr, &stack);
      if (stack.ss_flags != SS_ONSTACK) _exit(1);
      OpenPage(signal, info, context);
    });
    std::thread([] { RunWatched(Compiled("."), "", {}, Fault); }).join();
    EXPECT_EQ(handled, 1);
  });
}

TEST(AlarmTest, TheHostKeepsItsTimerAndItsSignals) {
  ExpectInOwnProcess([] {
    Install(SIGALRM, Count);
    Install(SIGURG, Count);
    itimerval timer = {.it_interval = {7, 0}, .it_value = {1000, 0}};
    setitimer(ITIMER_REAL, &timer, nullptr);
    ExpectLimitsToWork();
    EXPECT_EQ(handled, 0);
    getitimer(ITIMER_REAL, &timer);
    EXPECT_EQ(timer.it_interval.tv_sec, 7);
    EXPECT_GT(timer.it_value.tv_sec, 0);
    raise(SIGALRM);
    raise(SIGURG);
    EXPECT_EQ(handled, 2);
  });
}

TEST(AlarmTest, AStopWaitsForTheHostsHandler) {
  static const Token token = NewToken();
  ExpectInOwnProcess([] {
    Install(SIGUSR1, [](int /*signal*/, siginfo_t* /*info*/, void* /*context*/) {
      bfbench_cancel(token.get());
      for (int nap = 0; nap < 5; ++nap) usleep(10'000);
      ++handled;
    });
    std::latch running(1);
    std::jthread runner([&] {
      const Result result =
          RunWatched(Compiled("+.[]"), "", {.token = token.get()}, [&] { running.count_down(); });
      EXPECT_EQ(result.status, BFBENCH_CANCELLED);
      EXPECT_EQ(handled, 1);
    });
    running.wait();
    usleep(20'000);
    pthread_kill(runner.native_handle(), SIGUSR1);
  });
}

}  // namespace
}  // namespace bfbench
