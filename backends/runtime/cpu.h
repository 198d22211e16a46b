// The CPUs that there is a JIT for.
#pragma once

#include <array>
#include <string_view>

namespace bfbench {

enum class Cpu { kX86, kAArch64 };

// Indexed by Cpu.
inline constexpr std::array<std::string_view, 2> kCpuNames = {"x86-64", "aarch64"};

#if defined(__aarch64__)
inline constexpr Cpu kHostCpu = Cpu::kAArch64;
#else
inline constexpr Cpu kHostCpu = Cpu::kX86;
#endif

}  // namespace bfbench
