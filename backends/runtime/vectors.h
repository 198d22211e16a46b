// The vector instructions that scans may use.
#pragma once

#include <array>
#include <string_view>

namespace bfbench {

enum class Vectors { kNone, kSse2, kAvx2, kAvx512 };

// Indexed by Vectors, narrowest first.
inline constexpr std::array<std::string_view, 4> kVectorsNames = {"none", "sse2", "avx2", "avx512"};

// Asks the CPU. Every narrower kind works too.
Vectors WidestVectors();

}  // namespace bfbench
