#include "harness/cli/target_flag.h"

#include <algorithm>

#include "harness/corpus/names.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

absl::StatusOr<Cpu> ParseCpu(std::string_view name) {
  BFBENCH_ASSIGN_OR_RETURN(const size_t index, Choose(kCpuNames, name));
  return static_cast<Cpu>(index);
}

}  // namespace

void DeclareTargetFlag(Flags& flags, Cpu& cpu) {
  flags.Parsed("--target", "CPU", "x86-64 or aarch64 (default: this machine's)", cpu, ParseCpu);
}

absl::StatusOr<Vectors> VectorsFor(Cpu cpu, std::optional<Vectors> asked) {
  if (!asked) return cpu == kHostCpu ? WidestVectors() : VectorsOf(cpu).back();
  if (std::ranges::count(VectorsOf(cpu), *asked) > 0) return *asked;
  return absl::InvalidArgumentError(std::string(kCpuNames[static_cast<int>(cpu)]) + " has no " +
                                    std::string(kVectorsNames[static_cast<int>(*asked)]) +
                                    "; change --vectors or --target");
}

}  // namespace bfbench
