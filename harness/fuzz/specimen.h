#pragma once

#include <cstdint>
#include <string>

#include "frontend/dialect.h"
#include "harness/fuzz/reference.h"

namespace bfbench::fuzz {

// A program with all that decides what it does.
struct Specimen {
  std::string source;
  std::string input;
  Dialect dialect = {};
};

// A specimen whose fate is known.
struct Sample {
  Specimen specimen;
  Behaviour expected;
};

// No generated program takes more steps of the reference interpreter.
inline constexpr uint64_t kMaxSteps = 400'000;

inline Behaviour Interpret(const Specimen& specimen, uint64_t max_steps = kMaxSteps,
                           size_t max_output = SIZE_MAX) {
  Rules rules{
      .cell_bits = specimen.dialect.cell_bits, .max_steps = max_steps, .max_output = max_output};
  if (specimen.dialect.eof == EofRule::kUnchanged) rules.at_end_of_input.reset();
  if (specimen.dialect.eof == EofRule::kMinusOne) rules.at_end_of_input = ~uint64_t{0};
  return Interpret(specimen.source, specimen.input, rules);
}

// `forward` repeated `count` times, or `backward` for a negative count.
inline std::string Repeated(int64_t count, char forward, char backward) {
  std::string run(std::abs(count), count > 0 ? forward : backward);
  return run;
}

inline std::string Moves(int64_t distance) { return Repeated(distance, '>', '<'); }

}  // namespace bfbench::fuzz
