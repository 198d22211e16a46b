// Runs a program from a string on the fastest backend, and prints IBM.

#include <iostream>

#include "backends/registry.h"

int main() {
  const bfbench::Source source = {.name = "shift", .text = ",[+.,]"};
  const bfbench::Prepared program = bfbench::Compile(bfbench::FastestBackend(), source, {});
  if (!program.ok()) {
    std::cerr << program.status().message() << '\n';
    return 1;
  }

  bfbench::MemoryStreams streams("HAL");
  const bfbench::Outcome outcome = bfbench::Execute(**program, streams, {.timeout_seconds = 1});
  std::cout << streams.output() << '\n';
  std::cerr << outcome.message;
  return outcome.ending == bfbench::Ending::kHalted ? 0 : 1;
}
