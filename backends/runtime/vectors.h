// The vector instructions that scans may use.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "backends/runtime/cpu.h"

namespace bfbench {

// Only the kinds of one CPU have an order, which is narrowest first.
enum class Vectors { kNone, kSse2, kAvx2, kAvx512, kNeon };

// Indexed by Vectors.
inline constexpr std::array<std::string_view, 5> kVectorsNames = {"none", "sse2", "avx2", "avx512",
                                                                  "neon"};

// The kinds that a CPU of this family may have, from none to the widest.
std::span<const Vectors> VectorsOf(Cpu cpu);

// Those that this machine has, in the same order.
std::span<const Vectors> AvailableVectors();

inline Vectors WidestVectors() { return AvailableVectors().back(); }

// Why this machine cannot use them, or OK.
absl::Status CheckAvailable(Vectors vectors);

// Whether the JIT can run a loop such as [->>] a vector at a time.
constexpr bool CanSweep(Vectors vectors) {
  return vectors != Vectors::kNone && vectors != Vectors::kSse2;
}

}  // namespace bfbench
