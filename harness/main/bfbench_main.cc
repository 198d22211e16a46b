// The `bfbench` executable. Most Brainfuck programs take less time than loading shared libraries
// does, so this one is small and static and knows only `run`. Everything else, help and usage
// errors included, goes to bfbench-tools, which has the same `run`.

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <span>

#include "backends/registry.h"
#include "harness/cli/command.h"
#include "harness/system/installation.h"

namespace bfbench {

// The `c` backend calls dlopen, which a static executable cannot rely on. This stands in for it, so
// that the linker leaves the real one out, and `--backend=c` is a flag for bfbench-tools.
constinit const Backend kCBackend = {
    .name = "c",
    .technique = {},
    .default_level = 0,
    .prepare = nullptr,
    .availability = [] { return absl::UnavailableError("only bfbench-tools has this backend"); },
    .needs_outside_program = true,
};

namespace {

// True when every argument was a flag with a good value, or an operand that was wanted.
bool ParsePlainly(const Flags& flags, std::span<char*> arguments) {
  const Operands& operands = flags.operands();
  for (size_t index = 0; index < arguments.size(); ++index) {
    const std::string_view argument = arguments[index];
    if (argument == "-" || !argument.starts_with('-')) {
      operands.values->emplace_back(argument);
      continue;
    }
    const size_t equals = argument.find('=');
    const auto flag = std::ranges::find(flags.flags(), argument.substr(0, equals), &Flag::name);
    if (flag == flags.flags().end()) return false;
    std::string_view value;
    if (equals != std::string_view::npos) {
      if (flag->placeholder.empty()) return false;
      value = argument.substr(equals + 1);
    } else if (!flag->placeholder.empty()) {
      if (++index == arguments.size()) return false;
      value = arguments[index];
    }
    if (!flag->set(value).ok()) return false;
  }
  return operands.values->size() >= operands.min && operands.values->size() <= operands.max;
}

int Main(std::span<char*> arguments) {
  if (arguments.size() > 1 && arguments[1] == kRunCommand.name) {
    const std::unique_ptr<Command> run = kRunCommand.make();
    Flags flags;
    run->Declare(flags);
    if (ParsePlainly(flags, arguments.subspan(2))) return RunToExit(*run);
  }
  const std::string tools = ToolsPath();
  execv(tools.c_str(), arguments.data());
  return ReportError(std::string(absl::ErrnoToStatus(errno, "cannot start " + tools).message()));
}

}  // namespace
}  // namespace bfbench

int main(int argc, char** argv) { return bfbench::Main({argv, static_cast<size_t>(argc)}); }
