// Hands the IR to a real optimising compiler, as C, and loads what comes back. It shows what such a
// compiler adds to the shared passes, and what it costs.
#include <dlfcn.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "backends/c/c_source.h"
#include "backends/registry.h"

namespace bfbench {
namespace {

namespace fs = std::filesystem;

std::string Environment(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && !absl::StripAsciiWhitespace(value).empty() ? value : otherwise;
}

std::vector<std::string> CompilerWords() {
  return absl::StrSplit(Environment("CC", "cc"), absl::ByAnyChar(" \t\n"), absl::SkipEmpty());
}

absl::Status FindCompiler() {
  const std::string compiler = CompilerWords().front();
  const std::string path = absl::StrContains(compiler, '/') ? "." : Environment("PATH", "/usr/bin");
  for (const absl::string_view folder : absl::StrSplit(path, ':')) {
    if (access((fs::path(std::string(folder)) / compiler).c_str(), X_OK) == 0)
      return absl::OkStatus();
  }
  return absl::UnavailableError(
      absl::StrCat("there is no C compiler `", compiler, "`; install one, or name it in $CC"));
}

// The library imports nothing, so that a static executable can load it too.
absl::Status Build(const fs::path& source, const fs::path& library) {
  std::vector<std::string> words = CompilerWords();
  words.insert(words.end(), {"-O2", "-w", "-fPIC", "-shared", "-ffreestanding", "-nostdlib",
                             "-fno-stack-protector", "-o", library, source});
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  pid_t child = 0;
  if (const int error =
          posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ)) {
    return absl::ErrnoToStatus(error, "cannot start " + words.front());
  }
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0)
    return absl::OkStatus();
  return absl::InternalError(absl::StrCat("the C compiler `", words.front(), "` failed"));
}

class CompiledC final : public Executable {
 public:
  CompiledC(const Program& program, void* library)
      : Executable(program), library_(library, dlclose) {}

  void* Run(Machine& machine) override {
    const CHost host = {&machine, ReadCell, WriteCell, DebugCell};
    return entry_(machine.origin<void>(), &host);
  }

 private:
  using Entry = void* (*)(void* pointer, const CHost* host);

  std::unique_ptr<void, int (*)(void*)> library_;
  Entry entry_ = reinterpret_cast<Entry>(dlsym(library_.get(), "bf_run"));
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): other backends keep the program.
Prepared Prepare(Program program, const Options& /*options*/) {
  std::string folder = Environment("TMPDIR", "/tmp") + "/bfbench-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return absl::ErrnoToStatus(errno, "cannot make " + folder);
  const absl::Cleanup remove_folder = [&] {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  };

  const std::string source = folder + "/program.c";
  const std::string library = folder + "/program.so";
  if (!(std::ofstream(source) << LoadableC(program)).flush()) {
    return absl::ErrnoToStatus(errno, "cannot write " + source);
  }
  if (absl::Status status = Build(source, library); !status.ok()) return status;
  void* loaded = dlopen(library.c_str(), RTLD_NOW);
  if (loaded == nullptr) return absl::InternalError(dlerror());
  return std::make_unique<CompiledC>(program, loaded);
}

}  // namespace

constinit const Backend kCBackend = {
    .name = "c",
    .technique = "emits C and builds it with $CC",
    .default_level = 3,
    .prepare = Prepare,
    .availability = FindCompiler,
    .needs_outside_program = true,
    .listing_stage = "c",
    .listing = StandaloneC,
};

}  // namespace bfbench
