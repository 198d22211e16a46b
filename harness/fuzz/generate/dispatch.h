// The ways in which compilers spell a switch: chains of tests of one cell.
#pragma once

#include <span>

#include "harness/fuzz/generate/dice.h"
#include "harness/fuzz/generate/draft.h"

namespace bfbench::fuzz {

// A switch works on its selector and on the cells to the right of it, this many in all.
inline constexpr int kSwitchCells = 3;

// Runs arms[cell[selector]], or nothing for a value past the last arm. It expects its other cells
// to be zero, and leaves all of them so. The arms keep off those cells.
Draft Switch(Dice& dice, int selector, std::span<const Draft> arms);

}  // namespace bfbench::fuzz
