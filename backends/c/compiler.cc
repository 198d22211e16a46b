#include "backends/c/compiler.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"

namespace bfbench {
namespace {

std::vector<std::string> CompilerWords() {
  return absl::StrSplit(Environment("CC", "cc"), absl::ByAnyChar(" \t\n"), absl::SkipEmpty());
}

absl::StatusOr<pid_t> Spawn(std::vector<std::string> words, const posix_spawnattr_t* attributes) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], nullptr, attributes, arguments.data(), environ);
  if (error != 0) return absl::ErrnoToStatus(error, "cannot start " + words.front());
  return child;
}

absl::Status Finish(pid_t child, const std::string& name) {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0)
    return absl::OkStatus();
  return absl::InternalError(absl::StrCat("the C compiler `", name, "` failed"));
}

// A compiler has children of its own, so stopping it takes a process group. The terminal's signals
// do not reach that, and are passed on from here.
absl::Status RunWithin(const std::vector<std::string>& words, double seconds) {
  sigset_t awaited;
  sigset_t earlier;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&awaited, signal);
  }
  sigprocmask(SIG_BLOCK, &awaited, &earlier);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  const absl::Cleanup restore = [&] {
    posix_spawnattr_destroy(&attributes);
    sigprocmask(SIG_SETMASK, &earlier, nullptr);
  };
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, &earlier);
  const absl::StatusOr<pid_t> child = Spawn(words, &attributes);
  if (!child.ok()) return child.status();

  const absl::Time deadline = absl::Now() + absl::Seconds(seconds);
  int signal = 0;
  siginfo_t info = {};
  do {
    const timespec left = absl::ToTimespec(std::max(deadline - absl::Now(), absl::ZeroDuration()));
    signal = sigtimedwait(&awaited, &info, &left);
    // Being stopped and continued is no end, for this process or for the compiler.
  } while (signal < 0 ? errno == EINTR
                      : signal == SIGCHLD &&
                            (info.si_code == CLD_STOPPED || info.si_code == CLD_CONTINUED));
  if (signal == SIGCHLD) return Finish(*child, words.front());

  kill(-*child, SIGTERM);
  Finish(*child, words.front()).IgnoreError();
  if (signal > 0) raise(signal);
  return absl::DeadlineExceededError(
      absl::StrCat("the C compiler had not finished after ", seconds, " s"));
}

}  // namespace

std::string Environment(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && !absl::StripAsciiWhitespace(value).empty() ? value : otherwise;
}

absl::Status FindCompiler() {
  const std::string compiler = CompilerWords().front();
  const std::string path = absl::StrContains(compiler, '/') ? "." : Environment("PATH", "/usr/bin");
  for (const absl::string_view folder : absl::StrSplit(path, ':')) {
    if (access((std::filesystem::path(std::string(folder)) / compiler).c_str(), X_OK) == 0)
      return absl::OkStatus();
  }
  return absl::UnavailableError(
      absl::StrCat("there is no C compiler `", compiler, "`; install one, or name it in $CC"));
}

// The library imports nothing, so that a static executable can load it too.
absl::Status BuildLibrary(const std::string& source, const std::string& library,
                          double max_seconds) {
  std::vector<std::string> words = CompilerWords();
  words.insert(words.end(), {"-O2", "-w", "-fPIC", "-shared", "-ffreestanding", "-nostdlib",
                             "-fno-stack-protector", "-o", library, source});
  if (max_seconds > 0) return RunWithin(words, max_seconds);
  const absl::StatusOr<pid_t> child = Spawn(words, nullptr);
  return child.ok() ? Finish(*child, words.front()) : child.status();
}

}  // namespace bfbench
