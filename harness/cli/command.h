// The interface of a command. A new one is a file in this folder and a line in BFBENCH_COMMANDS.
#pragma once

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "harness/cli/flags.h"

namespace bfbench {

enum class ExitStatus {
  kFine = 0,
  kFinding = 1,  // A mismatch, a crash or a regression.
  kError = 2,    // The request could not be carried out.
  kLimit = 3,    // `run` stopped at a limit.
};

class Command {
 public:
  virtual ~Command() = default;

  // Binds flags and operands to members, which are set by the time of Run.
  virtual void Declare(Flags& flags) = 0;

  // An error is printed, and becomes ExitStatus::kError.
  virtual absl::StatusOr<ExitStatus> Run() = 0;
};

struct CommandInfo {
  std::string_view name;
  std::string_view summary;
  std::string_view examples;  // One command line a line.
  std::unique_ptr<Command> (*make)();
};

template <typename Kind>
std::unique_ptr<Command> MakeCommand() {
  return std::make_unique<Kind>();
}

// In the order of the help. The first is the main command, which needs no name.
#define BFBENCH_COMMANDS(X) \
  X(kBenchCommand)          \
  X(kCheckCommand)          \
  X(kRunCommand)            \
  X(kFuzzCommand)           \
  X(kReportCommand)         \
  X(kCompareCommand)        \
  X(kPlotCommand)           \
  X(kDumpCommand)           \
  X(kProfileCommand)        \
  X(kExplainCommand)        \
  X(kListCommand)

#define BFBENCH_COMMAND(command) extern const CommandInfo command;
BFBENCH_COMMANDS(BFBENCH_COMMAND)
#undef BFBENCH_COMMAND

// Prints "bfbench: " and the message, and returns ExitStatus::kError as main does.
int ReportError(std::string_view message);

// Runs the command, reports its error or a lack of memory, and returns what main should.
int RunToExit(Command& command);

}  // namespace bfbench
