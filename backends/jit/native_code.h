// Machine code that is ready to run, whatever the CPU.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "backends/backend.h"
#include "backends/jit/lower/lower.h"
#include "backends/jit/source_map.h"
#include "backends/runtime/mapping.h"

namespace bfbench {

// Why this machine cannot run generated code, or OK.
absl::Status NativeCodeAvailability();

class NativeCode {
 public:
  struct Result {
    void* cell;    // The exit's address, which at the end of a program is the pointer.
    int32_t exit;  // The exit's number, or jit::kRanToEnd.
  };

  using Signature = Result(void* pointer, Machine* machine, int64_t* fuel, const void* entry);

  // For a program or a fragment of one. `context` has the profile, if there is one.
  static absl::StatusOr<NativeCode> Generate(Program program, const Options& options,
                                             const PassContext& context,
                                             const jit::FuelExits& fuel_exits = {});

  // For a function whose cells are all on the tape.
  static absl::StatusOr<NativeCode> Generate(lir::Function function, const Options& options,
                                             absl::FunctionRef<uint32_t(int32_t origin)> source_of);

  // For a function whose registers have been allocated.
  static absl::StatusOr<NativeCode> Encode(const lir::Function& function, const Options& options,
                                           absl::FunctionRef<uint32_t(int32_t origin)> source_of);

  Result Run(void* pointer, Machine& machine, int64_t& fuel, int32_t entry = 0) const {
    return reinterpret_cast<Signature*>(memory_.get())(pointer, &machine, &fuel,
                                                       memory_.get() + entries_[entry]);
  }

  // A source position in the loop whose code holds `address`, if there is one.
  std::optional<uint32_t> SourceAt(const void* address) const;

 private:
  NativeCode() = default;

  Mapping memory_;
  std::vector<uint32_t> entries_;  // Offsets in the code.
  jit::SourceMap source_map_;
};

}  // namespace bfbench
