#pragma once

#include <span>

#include "harness/fuzz/generate/dice.h"
#include "harness/fuzz/specimen.h"

namespace bfbench::fuzz {

// Makes a program for `dialect`. Nearly all halt; the rest provably never do. Some are mutations of
// `originals`, whose sources hold only commands.
Sample Generate(Dice& dice, const Dialect& dialect, std::span<const Specimen> originals);

Dialect AnyDialect(Dice& dice);

}  // namespace bfbench::fuzz
