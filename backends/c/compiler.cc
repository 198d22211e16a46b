#include "backends/c/compiler.h"

#include <dlfcn.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <mutex>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "backends/system/child.h"
#include "backends/system/interrupt.h"
#include "backends/system/room.h"

namespace bfbench {
namespace {

std::string Environment(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && !absl::StripAsciiWhitespace(value).empty() ? value : otherwise;
}

std::vector<std::string> CompilerWords() {
  return absl::StrSplit(Environment("CC", "cc"), absl::ByAnyChar(" \t\n"), absl::SkipEmpty());
}

// A fault of the machine's, whatever the errno.
absl::Status Unusable(const std::string& what) {
  return absl::UnavailableError(absl::ErrnoToStatus(errno, what).message());
}

// The compiler keeps its own temporary files in `folder`, so it can be killed at any moment.
absl::Status RunCompiler(const std::vector<std::string>& words, const std::string& folder,
                         double max_seconds) {
  absl::StatusOr<Child> compiler = Child::Fork([&] {
    setenv("TMPDIR", folder.c_str(), /*replace=*/1);
    return Exec(words);
  });
  if (!compiler.ok()) return compiler.status();
  const Child::Event event = compiler->Await(Deadline(max_seconds));
  const int status = compiler->Kill().wait_status;
  if (event == Child::Event::kInterrupted) return CheckInterrupt();
  if (event == Child::Event::kTimedOut) {
    return absl::DeadlineExceededError("the C compiler " + DescribeTimeout(max_seconds));
  }
  if (status == 0) return absl::OkStatus();
  if (absl::Status room = CheckRoom(folder); !room.ok()) return room;
  return absl::InternalError(
      absl::StrCat("the C compiler `", words.front(), "` ", DescribeExit(status)));
}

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
  // Guards that overlapped would restore each other's handlers, and not the host's.
  static constinit std::mutex mutex;
  const std::lock_guard lock(mutex);
  const InterruptGuard guard;
  std::string folder = Environment("TMPDIR", "/tmp") + "/bfbench-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return Unusable("cannot make " + folder);
  const absl::Cleanup remove_folder = [&] {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  };
  const std::string source = folder + "/program.c";
  const std::string library = folder + "/program.so";
  if (!(std::ofstream(source) << code).flush()) {
    return Unusable("cannot write " + source);
  }

  // The library imports nothing, so it needs no C library to link against.
  std::vector<std::string> words = CompilerWords();
  words.insert(words.end(), {"-O2", "-w", "-fPIC", "-shared", "-ffreestanding", "-nostdlib",
                             "-fno-stack-protector", "-o", library, source});
  if (absl::Status status = RunCompiler(words, folder, max_seconds); !status.ok()) return status;
  void* loaded = dlopen(library.c_str(), RTLD_NOW);
  if (loaded == nullptr) return absl::UnavailableError(dlerror());
  return loaded;
}

}  // namespace bfbench
