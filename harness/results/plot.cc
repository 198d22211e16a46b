#include "harness/results/plot.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "harness/results/json.h"
#include "harness/system/installation.h"
#include "harness/system/isolate.h"
#include "harness/system/status_macros.h"

namespace bfbench {

absl::StatusOr<Bytes> Plot(std::span<const Run> runs, std::string_view extension,
                           const std::string& charts) {
  // Debian's matplotlib belongs to this interpreter, whichever comes first on PATH.
  constexpr const char* kPython = "/usr/bin/python3";
  const std::string script = DataPath("scripts/plot");
  const std::string format(extension.substr(1));

  const Descriptor input(memfd_create("results", MFD_CLOEXEC));
  const Descriptor output(memfd_create("plot", MFD_CLOEXEC));
  BFBENCH_RETURN_IF_ERROR(WriteAll(input.get(), "the data to plot", ToPlotJson(runs)));
  lseek(input.get(), 0, SEEK_SET);

  const pid_t child = ForkDependent();
  if (child == 0) {
    dup2(input.get(), STDIN_FILENO);
    dup2(output.get(), STDOUT_FILENO);
    execl(kPython, kPython, "-BE", script.c_str(), format.c_str(), charts.c_str(), nullptr);
    std::perror(kPython);
    _exit(EXIT_FAILURE);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    return absl::ErrnoToStatus(errno, "cannot run " + script);
  }
  if (status != 0)
    return absl::AbortedError("nothing was drawn: " + script + " " + DescribeExit(status));
  lseek(output.get(), 0, SEEK_SET);
  return ReadAll(output.get(), "the plot", size_t{1} << 30);
}

}  // namespace bfbench
