// Hands the IR to a real optimising compiler, as C, and loads what comes back. It shows what such a
// compiler adds to the shared passes, and what it costs.
#include <dlfcn.h>

#include "backends/c/c_source.h"
#include "backends/c/compiler.h"
#include "backends/registry.h"

namespace bfbench {
namespace {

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
  const absl::StatusOr<void*> library = BuildAndLoad(LoadableC(program), options.max_wait_seconds);
  if (!library.ok()) return library.status();
  return std::make_unique<CompiledC>(program, *library);
}

}  // namespace

constinit const Backend kCBackend = {
    .name = "c",
    .technique = "emits C and builds it with $CC",
    .default_level = 3,
    .prepare = Prepare,
    .availability = FindCompiler,
    .needs_outside_program = true,
    .listings = {{{"c", StandaloneC}}},
};

}  // namespace bfbench
