#pragma once

#include <span>
#include <string_view>

#include "backends/backend.h"

namespace bfbench {

// From the plainest to the fastest, then those that need an outside program.
#define BFBENCH_BACKENDS(X) \
  X(kNaiveBackend)          \
  X(kCallsBackend)          \
  X(kJumpsBackend)          \
  X(kFoldedBackend)         \
  X(kGotoBackend)           \
  X(kJitBackend)            \
  X(kTieredBackend)         \
  X(kCBackend)

#define BFBENCH_BACKEND(backend) extern const Backend backend;
BFBENCH_BACKENDS(BFBENCH_BACKEND)
#undef BFBENCH_BACKEND

// Every backend, available or not.
std::span<const Backend* const> Backends();

// Null for an unknown name.
const Backend* FindBackend(std::string_view name);

// Whether `all` includes it: it works on this machine and needs no outside program.
bool IsInAll(const Backend& backend);

const Backend& FastestBackend();

}  // namespace bfbench
