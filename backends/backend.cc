#include "backends/backend.h"

#include "frontend/passes/pipeline.h"

namespace bfbench {

absl::Status CanCompile(const Backend& backend, const Options& options) {
  if (absl::Status status = backend.availability(); !status.ok()) return status;
  return CheckAvailable(options.vectors);
}

Prepared Compile(const Backend& backend, const Source& source, const Options& options) {
  if (absl::Status status = CanCompile(backend, options); !status.ok()) return status;
  const PassContext context{options.passes.Without(backend.deferred_passes), options.rewrites};
  absl::StatusOr<Program> program = Translate(source, options.dialect, context);
  if (!program.ok()) return program.status();
  return backend.prepare(*std::move(program), options);
}

Outcome Execute(Executable& executable, Tape& tape, Streams& streams, const Limits& limits) {
  Machine machine(tape, streams, executable.dialect().eof, limits);
  return machine.Run([&] { return executable.Run(machine); });
}

Outcome Execute(Executable& executable, Streams& streams, const Limits& limits,
                uint64_t tape_cells) {
  absl::StatusOr<Tape> tape =
      Tape::Reserve(executable.dialect().width(), tape_cells, executable.reach());
  if (!tape.ok()) return {Ending::kFailed, std::string(tape.status().message())};
  return Execute(executable, *tape, streams, limits);
}

}  // namespace bfbench
