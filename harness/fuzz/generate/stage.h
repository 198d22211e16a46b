// The generators of whole programs, and what they write on. Cells get their starting values, mostly
// from input so that the optimiser cannot know them, and then the code under test runs.
#pragma once

#include <functional>
#include <string>

#include "harness/fuzz/generate/dice.h"
#include "harness/fuzz/generate/draft.h"

namespace bfbench::fuzz {

// A program and its input, growing together.
struct Stage {
  Dice& dice;
  int cell_bits;
  Draft draft = {};
  std::string input = {};
  uint64_t extra_steps = 0;  // How much longer than usual the program may run.

  void Allow(uint64_t steps) { extra_steps += steps; }

  void Feed(int byte) { input += static_cast<char>(byte); }
  void Read(int cell, int byte) {
    draft.Read(cell);
    Feed(byte);
  }

  // Mostly small, so that loops on it end soon.
  int AnyByte();

  // Runs `body` for as many trips as the input says, testing `cell`. `feed` supplies what one trip
  // reads. It is told when the trip is a late one, which should break the habits of those before:
  // a backend that speculates has compiled the loop by then.
  void Drive(int cell, const Draft& body, const std::function<void(bool late)>& feed);
  void Drive(int cell, int trips, const Draft& body, const std::function<void(bool late)>& feed);
};

// Idioms on cells at fixed places.
void GenerateArithmetic(Stage& stage);

// Scans, searches and moving loops over an array.
void GenerateArray(Stage& stage);

// Long walks over digits, whose values decide each trip's way.
void GenerateDigits(Stage& stage);

// A loop with more live cells than there are registers.
void GeneratePressure(Stage& stage);

// A state machine with registers and memory, as a compiler would write it.
void GenerateMachine(Stage& stage);

}  // namespace bfbench::fuzz
