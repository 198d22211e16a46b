// Hands the IR to a real optimising compiler, as C, and loads what comes back. It shows what such a
// compiler adds to the shared passes, and what it costs.
#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "absl/cleanup/cleanup.h"
#include "backends/c/c_source.h"
#include "backends/c/compiler.h"
#include "backends/registry.h"

namespace bfbench {
namespace {

namespace fs = std::filesystem;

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
Prepared Prepare(Program program, const Options& options) {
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
  if (absl::Status status = BuildLibrary(source, library, options.max_wait_seconds); !status.ok())
    return status;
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
