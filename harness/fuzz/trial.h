// One way to run a program: a backend and its switches, or an outside engine.
#pragma once

#include <string>

#include "backends/backend.h"
#include "harness/fuzz/generate/dice.h"
#include "harness/fuzz/specimen.h"

namespace bfbench::fuzz {

class Outsider;

struct Trial {
  const Backend* backend = nullptr;
  PassSet passes = {};
  Vectors vectors = Vectors::kNone;
  double warm_up = 1;
  int registers = Options().registers;
  const Outsider* outsider = nullptr;  // Instead of all the rest.
};

// A level, one pass, all but one or any set of them.
PassSet AnyPasses(Dice& dice);

// Picks the backend's own level or `other_passes`, a vector width and a warm-up.
Trial AnyTrial(Dice& dice, const Backend& backend, PassSet other_passes, const Behaviour& expected);

// Whether the trial can be held to the sample. A backend needs closed forms to count down a wide
// cell, and an engine has its dialect.
bool Suits(const Trial& trial, const Sample& sample);

// Ample time for a sound trial, in an optimised build.
double ExpectedSeconds(const Trial& trial, const Sample& sample);

// The command-line flags that select it.
std::string Switches(const Trial& trial);

}  // namespace bfbench::fuzz
