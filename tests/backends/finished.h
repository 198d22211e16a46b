#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "backends/registry.h"

namespace bfbench {

// A program that has been run to its end, and what it left.
struct Finished {
  // An emulator takes long to map the default tape.
  static constexpr uint64_t kTapeCells = 1 << 20;

  Finished(const Backend& backend, const std::string& text, const Options& options,
           std::string_view input = "")
      : tape(Tape::Reserve(options.dialect.width(), kTapeCells, text.size()).value()) {
    MemoryStreams streams(input);
    // The limit only keeps a lost optimisation from hanging the tests.
    const Outcome outcome = Execute(*Compile(backend, {"test.b", text}, options).value(), tape,
                                    streams, {.timeout_seconds = 30});
    EXPECT_EQ(outcome.message, "") << text;
    pointer = outcome.pointer;
    output = streams.output();
  }

  Tape tape;
  int64_t pointer = 0;
  std::string output;
};

// The available backends that optimise, and need no outside program.
inline std::vector<const Backend*> OptimizingBackends() {
  std::vector<const Backend*> backends;
  for (const Backend* backend : Backends()) {
    if (IsInAll(*backend) && backend->default_level == kMaxOptLevel) backends.push_back(backend);
  }
  return backends;
}

inline std::string Moves(int distance) {
  return std::string(std::abs(distance), distance < 0 ? '<' : '>');
}

}  // namespace bfbench
