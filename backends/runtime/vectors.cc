#include "backends/runtime/vectors.h"

namespace bfbench {

Vectors WidestVectors() {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return Vectors::kSse2;
  return __builtin_cpu_supports("avx512bw") ? Vectors::kAvx512 : Vectors::kAvx2;
#else
  return Vectors::kNone;
#endif
}

}  // namespace bfbench
