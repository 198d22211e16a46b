#include "harness/timing/host.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <random>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "harness/fuzz/shell_word.h"
#include "harness/system/build_info.h"
#include "harness/system/counters.h"
#include "harness/timing/stopwatch.h"
#include "platform/platform.h"

namespace bfbench {
namespace {

std::string CpuModel() {
  const std::string model = platform::CpuModel();
  return model.empty() ? "unknown CPU" : std::string(absl::StripAsciiWhitespace(model));
}

std::string Invocation() {
  const std::vector<std::string> words = platform::CommandLine();
  std::string line = "bfbench";
  for (size_t index = 1; index < words.size(); ++index) {
    const std::string& word = words[index];
    const size_t value = word.starts_with("--") ? word.find('=') + 1 : 0;
    line += " " + word.substr(0, value) + fuzz::ShellWord(word.substr(value));
  }
  return line;
}

std::string WhyNoCounters(int error) {
  if (error == EACCES || error == EPERM) {
    return "the kernel forbids them; set kernel.perf_event_paranoid to 2 or less, and in a "
           "container allow perf_event_open";
  }
  if (error == ENOENT || error == ENODEV || error == EOPNOTSUPP || error == ENOSYS) {
    return "this kernel or CPU offers none, as in most virtual machines";
  }
  return std::strerror(error);
}

std::vector<std::string> Warnings() {
  std::vector<std::string> warnings;
  if (!IsFitForTiming()) {
    warnings.emplace_back(
        "this build is unoptimised or has assertions or sanitizers, so its times mean little; "
        "build with `cmake --preset release`");
  }
  if (Stopwatch::CpuSpeedVaries()) {
    warnings.emplace_back(
        "the CPU's speed varies with load; fix it with `cpupower frequency-set -g performance`");
  }
  if (platform::HugePageMode() == "always") {
    warnings.emplace_back(
        "transparent huge pages are always on, which can add to an engine's memory and to times "
        "of a few milliseconds; write madvise to /sys/kernel/mm/transparent_hugepage/enabled");
  }
  const Counters counters(Counters::From::kNow);
  if (counters.error() != 0) {
    warnings.push_back("hardware counters are empty: " + WhyNoCounters(counters.error()));
  } else if (!std::ranges::all_of(counters.Read(), &std::optional<uint64_t>::has_value)) {
    warnings.emplace_back("hardware counters are empty: another program, such as perf, holds them");
  }
  return warnings;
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
                                   Commit().empty() ? "" : " (" + Commit() + ")", BuildType()),
          .invocation = Invocation(),
          .huge_pages = platform::HugePageMode(),
          .warnings = absl::StrJoin(Warnings(), kWarningSeparator)};
}

}  // namespace bfbench
