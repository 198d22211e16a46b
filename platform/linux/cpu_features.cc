// The C library has asked the CPU already, and each question takes microseconds in a virtual
// machine.
#include "platform/platform.h"

#if defined(__x86_64__)
#define _Bool bool  // NOLINT: the header uses this name, which Clang lacks in C++.
#include <sys/platform/x86.h>
#endif

namespace bfbench::platform {

bool CpuHas([[maybe_unused]] CpuFeature feature) {
#if defined(__x86_64__)
  switch (feature) {
    case CpuFeature::kAvx2: return CPU_FEATURE_ACTIVE(AVX2);
    case CpuFeature::kAvx512Bw: return CPU_FEATURE_ACTIVE(AVX512BW);
    case CpuFeature::kBmi1: return CPU_FEATURE_ACTIVE(BMI1);
    case CpuFeature::kLzcnt: return CPU_FEATURE_ACTIVE(LZCNT);
  }
#endif
  return false;
}

}  // namespace bfbench::platform
