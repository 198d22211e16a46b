#include "harness/system/process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "harness/system/deadline.h"
#include "harness/system/files.h"
#include "harness/system/installation.h"
#include "harness/system/interrupt.h"
#include "harness/system/isolate.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

constexpr size_t kErrorBytesKept = 2000;

// Indexed by the descriptor that each becomes.
using StandardFiles = std::array<Descriptor, 3>;

absl::StatusOr<StandardFiles> MakeStandardFiles(std::string_view input) {
  StandardFiles files;
  for (Descriptor& file : files) {
    file = Descriptor(memfd_create("bfbench", MFD_CLOEXEC));
    if (!file.is_open()) return absl::ErrnoToStatus(errno, "cannot make a file in memory");
  }
  BFBENCH_RETURN_IF_ERROR(WriteAll(files[STDIN_FILENO].get(), "a command's input", input));
  lseek(files[STDIN_FILENO].get(), 0, SEEK_SET);
  // As a pipe would, even if the command opens /dev/stdout again.
  fcntl(files[STDOUT_FILENO].get(), F_SETFL, O_APPEND);
  return files;
}

size_t Size(const Descriptor& file) { return lseek(file.get(), 0, SEEK_END); }

std::string ReadPart(const Descriptor& file, size_t start, size_t max_bytes) {
  std::string bytes(std::min(Size(file) - start, max_bytes), '\0');
  const ssize_t count = pread(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(start));
  bytes.resize(std::max<ssize_t>(count, 0));
  return bytes;
}

[[noreturn]] void BecomeWarden(std::vector<std::string>& words, const StandardFiles& files,
                               int report_pipe) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  for (const int target : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    dup2(files[target].get(), target);
    fcntl(target, F_SETFD, 0);
  }
  fcntl(report_pipe, F_SETFD, 0);
  execv(arguments[0], arguments.data());
  _exit(EXIT_FAILURE);
}

}  // namespace

absl::StatusOr<ProcessResult> RunProcess(std::vector<std::string> command, std::string_view input,
                                         double timeout_seconds, size_t max_output) {
  const std::string name = command.at(0);
  BFBENCH_ASSIGN_OR_RETURN(const StandardFiles files, MakeStandardFiles(input));
  BFBENCH_ASSIGN_OR_RETURN(Pipe pipe, MakePipe());
  command.insert(command.begin(),
                 {WardenPath(), absl::StrCat(pipe.writer.get()),
                  absl::StrCat(Patience(timeout_seconds).count()), absl::StrCat(max_output)});

  const pid_t warden = ForkDependent();
  if (warden < 0) return absl::ErrnoToStatus(errno, "cannot start a process");
  if (warden == 0) BecomeWarden(command, files, pipe.writer.get());
  pipe.writer.Close();

  pollfd readable = {pipe.reader.get(), POLLIN, 0};
  if (!Deadline(0).Poll({&readable, 1})) kill(warden, SIGTERM);
  int warden_status = 0;
  TEMP_FAILURE_RETRY(waitpid(warden, &warden_status, 0));
  BFBENCH_RETURN_IF_ERROR(CheckInterrupt());

  WardenReport report;
  if (read(pipe.reader.get(), &report, sizeof report) != sizeof report) {
    return absl::InternalError(WardenPath() + " " + DescribeExit(warden_status));
  }
  if (report.start_error != 0)
    return absl::ErrnoToStatus(report.start_error, "cannot start " + name);

  const Descriptor& output = files[STDOUT_FILENO];
  const Descriptor& errors = files[STDERR_FILENO];
  return ProcessResult{
      Size(output) > max_output ? ProcessEnd::kFlooded : report.end, report.wait_status,
      report.usage, ReadPart(output, 0, max_output),
      ReadPart(errors, Size(errors) - std::min(Size(errors), kErrorBytesKept), kErrorBytesKept)};
}

}  // namespace bfbench
