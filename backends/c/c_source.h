// The IR written out as C.
#pragma once

#include <string>

#include "backends/backend.h"

namespace bfbench {

// A whole program that needs only the C library, with each statement's place in the source.
absl::StatusOr<std::string> StandaloneC(const Program& program, const Options& options,
                                        const LineIndex& lines);

// What the code of LoadableC calls back, laid out as it declares it.
struct CHost {
  Machine* machine;
  uint64_t (*read)(Machine* machine, uint64_t current);
  void (*write)(Machine* machine, uint64_t cell);
  void (*debug)(Machine* machine, const void* cell);
};

// Defines `void* bf_run(void* pointer, const CHost* host)`, which returns the final pointer.
std::string LoadableC(const Program& program);

}  // namespace bfbench
