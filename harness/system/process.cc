#include "harness/system/process.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "backends/system/child.h"
#include "backends/system/interrupt.h"
#include "harness/system/cores.h"
#include "harness/system/installation.h"
#include "harness/system/pipe.h"
#include "harness/system/plain_data.h"
#include "harness/system/status_macros.h"
#include "harness/system/warden.h"
#include "platform/platform.h"

namespace bfbench {
namespace {

constexpr size_t kErrorBytesKept = 2000;
constexpr size_t kMaxErrorBytes = size_t{64} << 20;

class StandardPipes {
 public:
  static absl::StatusOr<StandardPipes> Create(std::string_view input, size_t max_output) {
    BFBENCH_ASSIGN_OR_RETURN(Feeder feeder, Feeder::Create(input));
    BFBENCH_ASSIGN_OR_RETURN(Collector output, Collector::Create(max_output));
    BFBENCH_ASSIGN_OR_RETURN(Collector errors, Collector::Create());
    return StandardPipes(std::move(feeder), std::move(output), std::move(errors), max_output);
  }

  // In the child.
  void Attach() const {
    int target = STDIN_FILENO;
    for (const int end : {input_.reader(), output_.writer(), errors_.writer()}) {
      dup2(end, target);
      fcntl(target++, F_SETFD, 0);
    }
  }

  // Until the child ends or floods, or an interrupt comes.
  void Serve(const Child& child) {
    // With this the command is not stopped at each write, but when a pipe is full or its time slice
    // is over.
    const platform::BatchScheduling yielding;
    for (auto event = Child::Event::kReady; event == Child::Event::kReady && !flooded();) {
      std::array ends = {input_.Writable(), output_.Readable(), errors_.Readable()};
      event = child.Await(Deadline(), ends);
      input_.Feed();
      output_.Collect();
      error_bytes_ += errors_.Collect();
      std::string& errors = errors_.bytes();
      errors.erase(0, errors.size() - std::min(errors.size(), kErrorBytesKept));
    }
  }

  ProcessResult Conclude(const WardenReport& report) && {
    const ProcessEnd end = flooded()          ? ProcessEnd::kFlooded
                           : report.timed_out ? ProcessEnd::kTimedOut
                                              : ProcessEnd::kExited;
    output_.bytes().resize(std::min(output_.bytes().size(), max_output_));
    return {end, report.wait_status, report.usage, std::move(output_.bytes()),
            std::move(errors_.bytes())};
  }

 private:
  StandardPipes(Feeder input, Collector output, Collector errors, size_t max_output)
      : input_(std::move(input)),
        output_(std::move(output)),
        errors_(std::move(errors)),
        max_output_(max_output) {}

  bool flooded() { return output_.bytes().size() > max_output_ || error_bytes_ > kMaxErrorBytes; }

  Feeder input_;
  Collector output_;
  Collector errors_;
  size_t max_output_;
  size_t error_bytes_ = 0;
};

// In the child. False, with errno set, if the folder cannot be entered.
bool Enter(const Surroundings& surroundings) {
  if (!surroundings.pinned) Unpin();
  if (!surroundings.folder.empty()) {
    if (chdir(surroundings.folder.c_str()) != 0) return false;
    unsetenv("PWD");
  }
  for (const auto& [name, value] : surroundings.environment) {
    setenv(name.c_str(), value.c_str(), /*replace=*/1);
  }
  return true;
}

}  // namespace

absl::StatusOr<ProcessResult> RunProcess(std::vector<std::string> command, std::string_view input,
                                         double timeout_seconds, size_t max_output,
                                         const Surroundings& surroundings) {
  const std::string name =
      command.at(0) + (surroundings.folder.empty() ? "" : " in " + surroundings.folder);
  BFBENCH_ASSIGN_OR_RETURN(StandardPipes pipes, StandardPipes::Create(input, max_output));
  BFBENCH_ASSIGN_OR_RETURN(Collector reply, Collector::Create());
  command.insert(command.begin(),
                 {WardenPath(), absl::StrCat(reply.writer()), absl::StrCat(timeout_seconds)});
  const auto become_warden = [&] {
    pipes.Attach();
    fcntl(reply.writer(), F_SETFD, 0);
    if (Enter(surroundings)) return Exec(command);
    return WriteFully(reply.writer(), ToBytes(WardenReport{.start_error = errno}));
  };
  BFBENCH_ASSIGN_OR_RETURN(Child warden, Child::Fork(become_warden));
  pipes.Serve(warden);
  const int warden_status = warden.Stop().wait_status;
  BFBENCH_RETURN_IF_ERROR(CheckInterrupt());

  if (reply.Collect() != sizeof(WardenReport)) {
    return absl::InternalError(WardenPath() + " " + DescribeExit(warden_status));
  }
  const auto report = FromBytes<WardenReport>(reply.bytes());
  if (report.start_error == 0) return std::move(pipes).Conclude(report);
  return absl::ErrnoToStatus(report.start_error, "cannot start " + name);
}

}  // namespace bfbench
