// What `dump` shows of the JIT. Each line is tied to its place in the source.
#pragma once

#include <string>

#include "backends/backend.h"

namespace bfbench::jit {

// After promotion, and before registers are allocated.
absl::StatusOr<std::string> ListLir(const Program& program, const Options& options,
                                    const LineIndex& lines);

// For Options::cpu, which need not be this machine's.
absl::StatusOr<std::string> ListAssembly(const Program& program, const Options& options,
                                         const LineIndex& lines);

}  // namespace bfbench::jit
