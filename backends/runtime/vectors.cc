#include "backends/runtime/vectors.h"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace bfbench {

Vectors WidestVectors() {
#if defined(__x86_64__)
  // Code that uses AVX2 also counts zeros with BMI1 and LZCNT, which a virtual machine may hide.
  static const bool has_lzcnt = [] {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    return __get_cpuid(0x80000001, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_LZCNT) != 0;
  }();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !has_lzcnt) {
    return Vectors::kSse2;
  }
  return __builtin_cpu_supports("avx512bw") ? Vectors::kAvx512 : Vectors::kAvx2;
#else
  return Vectors::kNone;
#endif
}

}  // namespace bfbench
