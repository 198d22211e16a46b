#include "harness/cli/command.h"

#include <unistd.h>

#include <cstdio>
#include <new>
#include <string>

#include "harness/system/console.h"

namespace bfbench {
namespace {

// No exception could cross the frames of generated code, so this ends the process where it stands.
[[noreturn]] void OnOutOfMemory() {
  std::fputs("bfbench: out of memory; raise the memory limit or use a smaller program\n", stderr);
  _exit(static_cast<int>(ExitStatus::kError));
}

}  // namespace

int ReportError(std::string_view message) {
  PrintNote("bfbench: " + std::string(message));
  return static_cast<int>(ExitStatus::kError);
}

int RunToExit(Command& command) {
  std::set_new_handler(OnOutOfMemory);
  const absl::StatusOr<ExitStatus> status = command.Run();
  return status.ok() ? static_cast<int>(*status)
                     : ReportError(std::string(status.status().message()));
}

}  // namespace bfbench
