// No dispatch at all: the whole program becomes machine code before it starts. With no profile to
// go by, every loop gets the shape that suits most.
#include "backends/jit/listings.h"
#include "backends/jit/native_code.h"
#include "backends/registry.h"

namespace bfbench {
namespace {

struct Jit final : Executable {
  using Executable::Executable;

  void* Run(Machine& machine) override {
    int64_t fuel = 0;  // This code spends none.
    return code->Run(machine.origin<void>(), machine, fuel).cell;
  }

  std::optional<uint32_t> SourceAt(const void* address) const override {
    return code->SourceAt(address);
  }

  std::optional<NativeCode> code;
};

Prepared Prepare(Program program, const Options& options) {
  auto jit = std::make_unique<Jit>(program);
  absl::StatusOr<NativeCode> code =
      NativeCode::Generate(std::move(program), options, {options.passes});
  if (!code.ok()) return code.status();
  jit->code = *std::move(code);
  return jit;
}

}  // namespace

constinit const Backend kJitBackend = {
    .name = "jit",
    .technique = "native code for the whole program",
    .default_level = 3,
    .prepare = Prepare,
    .availability = NativeCodeAvailability,
    .uses_vectors = true,
    .listings = {{{"lir", jit::ListLir}, {"asm", jit::ListAssembly}}},
};

}  // namespace bfbench
