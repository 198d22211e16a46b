// The ways in which programs compute on a handful of cells.
#pragma once

#include <vector>

#include "harness/fuzz/generate/dice.h"
#include "harness/fuzz/generate/draft.h"

namespace bfbench::fuzz {

// The cells that an idiom may use. Neither list is empty.
struct Frame {
  std::vector<int> operands;     // Hold values.
  std::vector<int> temporaries;  // Are expected to be zero, and mostly left so.
};

// A counting loop, a condition, a division, a comparison or a chain, on cells picked from `frame`.
// It may have others inside it, down to `depth` levels, and may be a near miss.
Draft Idiom(Dice& dice, const Frame& frame, int depth);

// One addition, store, transfer or output.
Draft Effect(Dice& dice, const Frame& frame);

// Code without conditions that permutes and mixes all the operands.
Draft Block(Dice& dice, const Frame& frame);

// Statements and loops with no plan behind them.
Draft Soup(Dice& dice, const Frame& frame, int depth);

// Ifs and counting loops one inside another, on so few cells that they often test the same one.
Draft Nest(Dice& dice, const Frame& frame, int depth);

}  // namespace bfbench::fuzz
