// No dispatch at all: the whole program becomes machine code before it starts. With no profile to
// go by, every loop gets the shape that suits most.
#include "backends/jit/listings.h"
#include "backends/jit/native_code.h"
#include "backends/registry.h"

namespace bfbench {
namespace {

class Jit final : public Executable {
 public:
  Jit(const Program& program, NativeCode code) : Executable(program), code_(std::move(code)) {}

  void* Run(Machine& machine) override {
    int64_t fuel = 0;  // This code spends none.
    return code_.Run(machine.origin<void>(), machine, fuel).cell;
  }

  std::optional<uint32_t> SourceAt(const void* address) const override {
    return code_.SourceAt(address);
  }

 private:
  NativeCode code_;
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): other backends keep the program.
Prepared Prepare(Program program, const Options& options) {
  absl::StatusOr<NativeCode> code = NativeCode::Generate(program, options, {options.passes});
  if (!code.ok()) return code.status();
  return std::make_unique<Jit>(program, *std::move(code));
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
