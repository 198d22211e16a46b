// Machine code for a program or a fragment of one, whatever the CPU.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "backends/backend.h"
#include "backends/runtime/mapping.h"

namespace bfbench {

// Why this machine cannot run generated code, or OK.
absl::Status NativeCodeAvailability();

class NativeCode {
 public:
  static constexpr int64_t kRanToEnd = -1;

  struct Result {
    void* cell;    // The pointer at the end, or the cell that an exit tested.
    int64_t exit;  // The exit's number, or kRanToEnd.
  };

  // `context` has the profile, if there is one.
  static absl::StatusOr<NativeCode> Generate(const Program& program, const Options& options,
                                             const PassContext& context);

  // The assembly that Generate would make, each op's under a comment with its place in the source.
  static absl::StatusOr<std::string> Listing(const Program& program, const Options& options,
                                             const LineIndex& lines);

  Result Run(void* pointer, Machine& machine) const {
    return reinterpret_cast<Result (*)(void*, Machine*)>(memory_.get())(pointer, &machine);
  }

 private:
  explicit NativeCode(Mapping memory) : memory_(std::move(memory)) {}

  Mapping memory_;
};

}  // namespace bfbench
