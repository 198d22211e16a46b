#include "harness/timing/host.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "harness/system/build_info.h"

namespace bfbench {
namespace {

std::string CpuModel() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name")) {
      return std::string(absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
    }
  }
  return "unknown CPU";
}

}  // namespace

RunIdentity IdentifyRun() {
  utsname system = {};
  uname(&system);
  return {.id = absl::StrFormat("run-%s-%04x",
                                absl::FormatTime("%Y%m%d-%H%M%S", absl::Now(), absl::UTCTimeZone()),
                                std::random_device()() & 0xffff),
          .machine =
              absl::StrFormat("%s, %d cores, %s %s %s", CpuModel(), sysconf(_SC_NPROCESSORS_ONLN),
                              system.sysname, system.release, system.machine),
          .compiler = CompilerName(),
          .build = absl::StrFormat("bfbench %s%s %s", Version(),
                                   Commit().empty() ? "" : " (" + Commit() + ")", BuildType())};
}

}  // namespace bfbench
