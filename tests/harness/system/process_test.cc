#include "harness/system/process.h"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>

#include "harness/system/cores.h"

namespace bfbench {
namespace {

ProcessResult Shell(const std::string& script, double timeout_seconds = 60) {
  return RunProcess({"sh", "-c", script}, "input", timeout_seconds, 1000).value();
}

TEST(ProcessTest, PassesTheStreamsAndTheStatus) {
  const ProcessResult result = Shell("cat; echo oops >&2; exit 5");
  EXPECT_EQ(result.end, ProcessEnd::kExited);
  EXPECT_EQ(WEXITSTATUS(result.wait_status), 5);
  EXPECT_EQ(result.output, "input");
  EXPECT_EQ(result.errors, "oops\n");
}

TEST(ProcessTest, TheStreamsCanBeOpenedAgain) {
  EXPECT_EQ(Shell("for i in 1 2 3; do dd if=/dev/stdin of=/dev/stdout bs=2 count=1; done").output,
            "input");
}

TEST(ProcessTest, PassesMoreThanAPipeHolds) {
  std::string bytes(size_t{5} << 20, 'x');
  bytes.back() = 'y';
  EXPECT_TRUE(RunProcess({"cat"}, bytes, 60, bytes.size()).value().output == bytes);
}

TEST(ProcessTest, TakesAFolderAndAnEnvironment) {
  EXPECT_EQ(RunProcess({"sh", "-c", "echo $PWD $WORD"}, "", 60, 99, {"/usr", {{"WORD", "hi"}}})
                .value()
                .output,
            "/usr hi\n");
  EXPECT_EQ(RunProcess({"true"}, "", 60, 0, {"/absent"}).status().message(),
            "cannot start true in /absent: No such file or directory");
}

TEST(ProcessTest, ACommandCanHaveEveryCore) {
  const auto cores = [](bool pinned) {
    return RunProcess({"nproc"}, "", 60, 99, {.pinned = pinned}).value().output;
  };
  const std::string all = cores(true);
  ASSERT_TRUE(PinToCore({}).ok());
  EXPECT_EQ(cores(true), "1\n");
  EXPECT_EQ(cores(false), all);
  Unpin();
}

TEST(ProcessTest, KeepsTheStatusWhereChildrenAreIgnored) {
  std::signal(SIGCHLD, SIG_IGN);
  const ProcessResult result = Shell("exit 5");
  EXPECT_EQ(WEXITSTATUS(result.wait_status), 5);
  EXPECT_GT(result.usage.peak_memory_bytes, 0);
}

TEST(ProcessTest, NamesAMissingExecutable) {
  EXPECT_EQ(RunProcess({"./absent"}, "", 0, 0).status().message(),
            "cannot start ./absent: No such file or directory");
}

TEST(ProcessTest, EndsAHangAndAFlood) {
  EXPECT_EQ(Shell("sleep 1000", 0.05).end, ProcessEnd::kTimedOut);
  const ProcessResult flood = Shell("yes");
  EXPECT_EQ(flood.end, ProcessEnd::kFlooded);
  EXPECT_EQ(flood.output.size(), 1000);
  EXPECT_EQ(Shell("yes >&2").end, ProcessEnd::kFlooded);
}

TEST(ProcessTest, KillsADescendantThatLeftItsSession) {
  const pid_t escapee = std::stoi(Shell("setsid sh -c 'sleep 1000 & echo $!'").output);
  EXPECT_EQ(kill(escapee, 0), -1);
}

TEST(ProcessTest, PeakMemoryIsTheCommandsOwn) {
  constexpr size_t kLarge = size_t{100} << 20;
  const std::string ballast(kLarge, 'x');
  EXPECT_LT(RunProcess({"true"}, ballast, 60, 0).value().usage.peak_memory_bytes, kLarge / 4);
  EXPECT_GT(Shell("dd if=/dev/zero of=/dev/null bs=100M count=1").usage.peak_memory_bytes,
            kLarge * 9 / 10);
}

}  // namespace
}  // namespace bfbench
