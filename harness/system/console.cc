#include "harness/system/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "harness/system/files.h"

namespace bfbench {
namespace {

bool bar_is_showing = false;

void WriteError(std::string_view text) {
  // There is nowhere left to report a failure to.
  WriteAll(STDERR_FILENO, "standard error", text).IgnoreError();
}

void EraseBar() {
  if (std::exchange(bar_is_showing, false)) WriteError("\r\033[K");
}

size_t TerminalColumns() {
  winsize size = {};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

absl::Status PrintResult(std::string_view text) {
  EraseBar();
  return WriteAll(STDOUT_FILENO, "standard output", text);
}

void PrintNote(std::string_view text) {
  std::string lines;
  for (const absl::string_view line :
       absl::StrSplit(absl::string_view(text.data(), text.size()), '\n')) {
    lines += Printable({line.data(), line.size()}) + '\n';
  }
  EraseBar();
  WriteError(lines);
}

Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() { EraseBar(); }

void Progress::Show(double fraction, std::string_view activity) {
  if (!on_terminal_) return;
  constexpr int kWidth = 24;
  fraction = std::clamp(fraction, 0.0, 1.0);
  const std::string line = absl::StrFormat("[%-*s] %3.0f%% %s", kWidth,
                                           std::string(static_cast<size_t>(fraction * kWidth), '#'),
                                           100 * fraction, Printable(activity));
  WriteError("\r" + line.substr(0, TerminalColumns() - 1) + "\033[K");
  bar_is_showing = true;
  last_drawn_ = std::chrono::steady_clock::now();
}

void Progress::Tick(double fraction, std::string_view activity) {
  constexpr std::chrono::milliseconds kInterval(100);
  if (on_terminal_ && std::chrono::steady_clock::now() - last_drawn_ >= kInterval) {
    Show(fraction, activity);
  }
}

}  // namespace bfbench
