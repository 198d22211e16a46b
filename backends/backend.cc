#include "backends/backend.h"

#include <tuple>

#include "backends/system/hand_over.h"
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

// There is no lock, which a fork could leave held.
Executable* Executable::Borrow() {
  Executable* candidate = this;
  while (HandOver(candidate->is_busy_, true)) {
    if (candidate->clone_ == nullptr) {
      std::unique_ptr<Executable> clone = Clone();
      if (clone == nullptr) return nullptr;
      HandOver(clone->is_busy_, false);  // Another thread may take it first.
      Executable* none = nullptr;
      if (candidate->clone_.compare_exchange_strong(none, clone.get()))
        std::ignore = clone.release();
    }
    candidate = candidate->clone_;
  }
  return candidate;
}

Outcome Execute(Executable& executable, Tape& tape, Streams& streams, const Limits& limits) {
  Machine machine(tape, streams, executable.dialect().eof, limits);
  Executable* const borrowed = executable.Borrow();
  Executable& runner = borrowed != nullptr ? *borrowed : executable;
  // An exception may leave its state half changed, so it then stays busy for good.
  Outcome outcome = machine.Run([&] { return runner.Run(machine); });
  if (borrowed != nullptr) HandOver(borrowed->is_busy_, false);
  return outcome;
}

Outcome Execute(Executable& executable, Streams& streams, const Limits& limits,
                uint64_t tape_cells) {
  absl::StatusOr<Tape> tape =
      Tape::Reserve(executable.dialect().width(), tape_cells, executable.reach());
  if (!tape.ok()) {
    return {.ending = Ending::kFailed,
            .message = std::string(tape.status().message()),
            .failure = tape.status().code()};
  }
  return Execute(executable, *tape, streams, limits);
}

}  // namespace bfbench
