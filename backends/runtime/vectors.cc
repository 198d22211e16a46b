#include "backends/runtime/vectors.h"

#include <algorithm>
#include <string>

#include "platform/platform.h"

namespace bfbench {
namespace {

Vectors AskCpuForWidest() {
#if defined(__x86_64__)
  // Code that uses AVX2 also counts zeros with BMI1 and LZCNT, which a virtual machine may hide.
  using enum platform::CpuFeature;
  if (!std::ranges::all_of(std::array{kAvx2, kBmi1, kLzcnt}, platform::CpuHas))
    return Vectors::kSse2;
  return platform::CpuHas(kAvx512Bw) ? Vectors::kAvx512 : Vectors::kAvx2;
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
