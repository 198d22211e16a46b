// Where `jit` compiles everything before it starts, this starts at once in an interpreter that
// counts what each loop does. Only loops that turn out hot get the costly passes and native code,
// shaped by their counts.
//
// Native code leaves out what has never run. Every exit brings the tape up to date, so going back
// to the interpreter takes only a pointer and a place, and the loop is compiled again if that
// happens often.
#include "backends/registry.h"
#include "backends/tiered/counting_interpreter.h"

namespace bfbench {
namespace {

template <typename Cell>
class Tiered final : public Executable {
 public:
  Tiered(Program program, const Options& options)
      : Executable(program), program_(std::move(program)), options_(options) {}

  void* Run(Machine& machine) override {
    CountingInterpreter<Cell> interpreter(program_, loops_, machine);
    Position position = {0, machine.origin<Cell>()};
    while (position.index != std::ssize(program_.ops))
      position = interpreter.Run(position, int64_t{1} << 50);
    return position.pointer;
  }

  std::optional<uint32_t> SourceAt(const void* address) const override {
    return loops_.SourceAt(address);
  }

 private:
  Program program_;
  Options options_;
  HotLoops loops_{program_, options_};
};

}  // namespace

constinit const Backend kTieredBackend = {
    .name = "tiered",
    .technique = "interprets and counts, then compiles hot loops to suit their counts",
    .default_level = 3,
    .prepare = PrepareInterpreter<Tiered>,
    .availability = NativeCodeAvailability,
    .uses_vectors = true,
    .deferred_passes = PassSet::Level(3).Without(PassSet::Level(2)),
};

}  // namespace bfbench
