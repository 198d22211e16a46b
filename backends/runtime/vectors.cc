#include "backends/runtime/vectors.h"

#include <algorithm>
#include <string>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace bfbench {
namespace {

Vectors AskCpuForWidest() {
#if defined(__x86_64__)
  // Code that uses AVX2 also counts zeros with BMI1 and LZCNT, which a virtual machine may hide.
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  const bool has_lzcnt =
      __get_cpuid(0x80000001, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_LZCNT) != 0;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !has_lzcnt) {
    return Vectors::kSse2;
  }
  return __builtin_cpu_supports("avx512bw") ? Vectors::kAvx512 : Vectors::kAvx2;
#elif defined(__aarch64__)
  return Vectors::kNeon;  // The calling convention requires it.
#else
  return Vectors::kNone;
#endif
}

}  // namespace

std::span<const Vectors> VectorsOf(Cpu cpu) {
  using enum Vectors;
  static constexpr std::array kOfX86 = {kNone, kSse2, kAvx2, kAvx512};
  static constexpr std::array kOfAArch64 = {kNone, kNeon};
  if (cpu == Cpu::kX86) return kOfX86;
  return kOfAArch64;
}

std::span<const Vectors> AvailableVectors() {
  static const Vectors widest = AskCpuForWidest();
  const std::span<const Vectors> kinds = VectorsOf(kHostCpu);
  return {kinds.begin(), std::ranges::find(kinds, widest) + 1};
}

absl::Status CheckAvailable(Vectors vectors) {
  if (std::ranges::count(AvailableVectors(), vectors) > 0) return absl::OkStatus();
  return absl::UnavailableError("this CPU has no " +
                                std::string(kVectorsNames[static_cast<int>(vectors)]));
}

}  // namespace bfbench
