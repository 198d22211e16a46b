// Runs a program specialised on its absolute pointer and on the cells that keep known values.
//
// Programs that compilers wrote spend nearly all their time on scaffolding: scans to markers, walks
// to memory and back, chains of tests on a program counter. With the pointer known, that is the
// same every time, so it is done once, by partial evaluation, and only the rest is kept as code.
//
// That code is a graph of traces. It is interpreted while it grows, and its hot part is compiled.
#pragma once

#include "backends/jit/native_code.h"
#include "backends/specializer/budget.h"
#include "backends/specializer/tracer.h"

namespace bfbench::specializer {

class Specializer {
 public:
  // The tape is as the program has it at `start`, which is at a loop.
  Specializer(const Program& program, const Options& options, Machine& machine, const Place& start,
              const Funds& funds);

  // Runs until the program ends or specialising stops paying, and leaves the tape up to date.
  template <typename Cell>
  Place Run();

  // In interpreted ops.
  int64_t work() const { return budget_.work(tracer_.work_spent()); }
  int64_t loss() const { return std::max<int64_t>(budget_.Loss(tracer_.work_spent()), 0); }
  bool is_scaffolding() const { return budget_.IsScaffolding(); }

  std::optional<uint32_t> SourceAt(const void* address) const {
    return code_ ? code_->SourceAt(address) : std::nullopt;
  }

 private:
  VersionId RunNativeCode(int32_t entry);
  absl::Status Grow(VersionId version, size_t outcome);
  absl::Status Review();
  void Report() const;

  const Program& program_;
  const Options& options_;
  Machine& machine_;
  Tracer tracer_;
  Graph& graph_ = tracer_.graph();
  Budget budget_;
  std::optional<NativeCode> code_;
  std::vector<std::byte> values_;  // For the interpreter.
  std::optional<Specialization::Ending> reason_to_stop_;
};

}  // namespace bfbench::specializer
