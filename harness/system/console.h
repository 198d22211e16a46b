// Results go to standard output; progress and diagnostics go to standard error.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "harness/system/text.h"

namespace bfbench {

// Unbuffered, so that a full disk is an error here and a forked child repeats nothing.
absl::Status PrintResult(std::string_view text);

// Prints `text` and a newline to standard error, above any progress bar. Each line is made
// Printable.
void PrintNote(std::string_view text);

// A bar on the last line of a terminal, erased when this goes. Elsewhere it shows nothing.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // `fraction` runs from 0 to 1. Show always draws; Tick draws a few times a second, so it is cheap
  // enough for any loop.
  void Show(double fraction, std::string_view activity);
  void Tick(double fraction, std::string_view activity);

 private:
  bool on_terminal_;
  std::chrono::steady_clock::time_point last_drawn_;
};

}  // namespace bfbench
