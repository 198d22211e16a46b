#include "backends/c/compiler.h"

#include <dlfcn.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <optional>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"

namespace bfbench {
namespace {

std::string Environment(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && !absl::StripAsciiWhitespace(value).empty() ? value : otherwise;
}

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

bool IsIgnored(int signal) {
  struct sigaction action = {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

absl::Status Verdict(bool succeeded, const std::string& compiler) {
  if (succeeded) return absl::OkStatus();
  return absl::InternalError(absl::StrCat("the C compiler `", compiler, "` failed"));
}

absl::Status Run(const std::vector<std::string>& words) {
  const absl::StatusOr<pid_t> child = Spawn(words, nullptr);
  if (!child.ok()) return child.status();
  int status = 0;
  const bool ended = TEMP_FAILURE_RETRY(waitpid(*child, &status, 0)) == *child;
  return Verdict(ended && status == 0, words.front());
}

// A compiler has children of its own, so stopping it takes a process group, which the terminal's
// signals do not reach. Those that end this process are therefore held back while a Supervisor
// lives, and it stops the compiler for them.
class Supervisor {
 public:
  Supervisor() {
    sigemptyset(&awaited_);
    for (const int signal : {SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP}) {
      if (!IsIgnored(signal)) sigaddset(&awaited_, signal);
    }
    sigprocmask(SIG_BLOCK, &awaited_, &earlier_);
  }
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor() {
    sigprocmask(SIG_SETMASK, &earlier_, nullptr);
    if (interruption_ != 0) raise(interruption_);
  }

  absl::Status Run(const std::vector<std::string>& words, double seconds) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &earlier_);
    const absl::StatusOr<pid_t> child = Spawn(words, &attributes);
    posix_spawnattr_destroy(&attributes);
    if (!child.ok()) return child.status();
    if (const std::optional<int> status = Await(*child, absl::Seconds(seconds))) {
      return Verdict(*status == 0, words.front());
    }

    // It gets a moment to remove its own files.
    kill(-*child, SIGTERM);
    const bool ended = Await(*child, absl::Milliseconds(200)).has_value();
    kill(-*child, SIGKILL);
    if (!ended) waitpid(*child, nullptr, 0);
    return absl::DeadlineExceededError(
        absl::StrCat("the C compiler had not finished after ", seconds, " s"));
  }

 private:
  // The child's status, unless the time runs out or a signal comes first.
  std::optional<int> Await(pid_t child, absl::Duration patience) {
    const absl::Time deadline = absl::Now() + patience;
    int status = 0;
    while (waitpid(child, &status, WNOHANG) != child) {
      const absl::Duration left = deadline - absl::Now();
      if (left <= absl::ZeroDuration()) return std::nullopt;
      const timespec timeout = absl::ToTimespec(left);
      const int signal = sigtimedwait(&awaited_, nullptr, &timeout);
      if (signal < 0 || signal == SIGCHLD) continue;
      interruption_ = signal;
      return std::nullopt;
    }
    return status;
  }

  sigset_t awaited_ = {};
  sigset_t earlier_ = {};
  int interruption_ = 0;
};

}  // namespace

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

absl::StatusOr<void*> BuildAndLoad(const std::string& code, double max_seconds) {
  // Else the compiler's status would be thrown away.
  if (IsIgnored(SIGCHLD)) std::signal(SIGCHLD, SIG_DFL);
  std::optional<Supervisor> supervisor;
  if (max_seconds > 0) supervisor.emplace();

  std::string folder = Environment("TMPDIR", "/tmp") + "/bfbench-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return absl::ErrnoToStatus(errno, "cannot make " + folder);
  const absl::Cleanup remove_folder = [&] {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  };
  const std::string source = folder + "/program.c";
  const std::string library = folder + "/program.so";
  if (!(std::ofstream(source) << code).flush()) {
    return absl::ErrnoToStatus(errno, "cannot write " + source);
  }

  // The library imports nothing, so that a static executable can load it too.
  std::vector<std::string> words = CompilerWords();
  words.insert(words.end(), {"-O2", "-w", "-fPIC", "-shared", "-ffreestanding", "-nostdlib",
                             "-fno-stack-protector", "-o", library, source});
  const absl::Status status = supervisor ? supervisor->Run(words, max_seconds) : Run(words);
  if (!status.ok()) return status;
  void* loaded = dlopen(library.c_str(), RTLD_NOW);
  if (loaded == nullptr) return absl::InternalError(dlerror());
  return loaded;
}

}  // namespace bfbench
