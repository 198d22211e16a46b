// One way to run a program: a backend and its switches.
#pragma once

#include <string>

#include "backends/backend.h"
#include "harness/fuzz/generate/dice.h"
#include "harness/fuzz/reference.h"

namespace bfbench::fuzz {

struct Trial {
  const Backend* backend = nullptr;
  PassSet passes = {};
  Vectors vectors = Vectors::kNone;
  double warm_up = 1;
};

// Picks a level, one pass, all but one or any set of them; a vector width; and a warm-up.
Trial AnyTrial(Dice& dice, const Backend& backend, const Behaviour& expected);

// Whether the trial can finish. A loop that counts down a wide cell needs its closed form.
bool IsAffordable(const Trial& trial, const Behaviour& expected);

// Ample processor time for a sound trial of a program `size` bytes long, in an optimised build.
double ExpectedSeconds(const Trial& trial, const Behaviour& expected, size_t size);

// The command-line flags that select it.
std::string Switches(const Trial& trial);

}  // namespace bfbench::fuzz
