// Backends with one fault each, for showing that the harness notices.
#pragma once

#include <unistd.h>

#include <csignal>
#include <memory>
#include <string>

#include "backends/registry.h"
#include "harness/runners/backend_runner.h"

namespace bfbench {

// Runs the plainest backend, then lets `kFault` spoil the result.
template <void* (*kFault)(Machine& machine, uint8_t* pointer)>
class Spoiled final : public Executable {
 public:
  Spoiled(const Program& program, const Options& options)
      : Executable(program), sound_(*Backends().front()->prepare(program, options)) {}

  void* Run(Machine& machine) override {
    return kFault(machine, static_cast<uint8_t*>(sound_->Run(machine)));
  }

  static Prepared Prepare(Program program, const Options& options) {  // NOLINT: the interface's.
    return std::make_unique<Spoiled>(program, options);
  }

 private:
  std::unique_ptr<Executable> sound_;
};

inline void* NoFault(Machine& /*machine*/, uint8_t* pointer) { return pointer; }
inline void* MoveOnceMore(Machine& /*machine*/, uint8_t* pointer) { return pointer + 1; }

inline void* WriteOnceMore(Machine& machine, uint8_t* pointer) {
  machine.Write('!');
  return pointer;
}

inline void* WriteForEver(Machine& machine, uint8_t* /*pointer*/) {
  for (;;) machine.Write('!');
}

inline void* ReadOnceMore(Machine& machine, uint8_t* pointer) {
  machine.Read(0);
  return pointer;
}

inline void* ScribbleFarAway(Machine& /*machine*/, uint8_t* pointer) {
  pointer[-1'000'000] = 1;
  return pointer;
}

inline void* Crash(Machine& /*machine*/, uint8_t* pointer) {
  raise(SIGILL);
  return pointer;
}

inline void* ExitQuietly(Machine& /*machine*/, uint8_t* /*pointer*/) { _exit(0); }

inline void* Hang(Machine& /*machine*/, uint8_t* /*pointer*/) {
  for (;;) pause();
}

// Right except where the program ends on a cell that holds 7.
inline void* WriteOnceMoreAfterSeven(Machine& machine, uint8_t* pointer) {
  return *pointer == 7 ? WriteOnceMore(machine, pointer) : pointer;
}

template <auto kFault>
std::unique_ptr<Runner> RunnerWith(std::string_view name) {
  static Backend backend = {"", "", 0, Spoiled<kFault>::Prepare};
  backend.name = name;
  return std::make_unique<BackendRunner>(backend, 0, Options{.dialect = {}, .passes = {}});
}

inline Case CaseOf(const std::string& name, const std::string& text, const std::string& input,
                   const std::string& output) {
  Case program = MakeCase(name, Bytes(text));
  program.input = Bytes(input);
  program.expected_output = Bytes(output);
  return program;
}

}  // namespace bfbench
