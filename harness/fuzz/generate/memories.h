// The ways in which compilers give a program memory. Each access starts and ends with the pointer
// at home, unless something has disturbed the cells that it steers by.
#pragma once

#include <memory>

#include "harness/fuzz/generate/dice.h"
#include "harness/fuzz/generate/draft.h"

namespace bfbench::fuzz {

// The cells at home through which a memory is used.
struct Port {
  int address;    // Below kAddresses, until the program breaks its habits. An access keeps it.
  int value;      // A store empties it, and a load adds to it.
  int temporary;  // Zero between accesses.
};

inline constexpr int kAddresses = 4;

class Memory {
 public:
  virtual ~Memory() = default;

  // The first cell to the right that it leaves free.
  virtual int end() const = 0;

  virtual Draft SetUp() { return {}; }
  // A load, a store, or whatever else the memory can do.
  virtual Draft Access() = 0;
  // Changes a cell that accesses expect to find at rest, such as a marker or part of a trail.
  virtual Draft Disturbance() = 0;
};

// Each lies from cell `base` on, and may keep a reference to `dice`.

// Frames behind a lane of markers. Scans find a variable, and carry one unit of it on each trip.
std::unique_ptr<Memory> MarkedFrames(Dice& dice, const Port& port, int base);

// An array that is reached by counted walks, which carry their operands and lay a trail home.
std::unique_ptr<Memory> WalkedArray(Dice& dice, const Port& port, int base);

// A row of cells, one of which a switch picks.
std::unique_ptr<Memory> PickedRow(Dice& dice, const Port& port, int base);

}  // namespace bfbench::fuzz
