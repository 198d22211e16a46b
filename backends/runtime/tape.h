#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

#include "absl/status/statusor.h"
#include "backends/runtime/mapping.h"
#include "frontend/dialect.h"

namespace bfbench {

inline constexpr uint64_t kDefaultTapeCells = uint64_t{1} << 26;
inline constexpr uint64_t kMaxTapeCells = uint64_t{1} << 40;

// Zeroed cells on both sides of a starting cell. Pages cost memory only once touched, and no
// backend checks bounds: beyond each end lies a guard region too wide for any move to cross.
//
//   | guard | margin | cells ... origin ... cells | margin | guard |
//
// The margins take the harmless accesses of optimised code (see kMaxSpeculation) and vector scans.
class Tape {
 public:
  // `reach` is at least Program::reach of every program that will run on the tape.
  static absl::StatusOr<Tape> Reserve(CellWidth width, uint64_t cells_each_side, uint32_t reach);

  std::byte* origin() const { return mapping_.get() + mapping_.get_deleter().bytes / 2; }
  CellWidth width() const { return width_; }
  uint64_t cells_each_side() const { return cells_each_side_; }

  // Cells are numbered from the origin.
  uint64_t CellAt(int64_t index) const {
    uint64_t word = 0;  // The margin has room for what is read beyond the cell.
    std::memcpy(&word, origin() + index * width_.bytes(), sizeof word);
    return width_.Wrap(word);
  }
  int64_t IndexOf(const void* cell) const;

  // As in "at cell 1: 7 [2] 0 0", with no cell outside `first` to `last`.
  std::string Excerpt(int64_t pointer, int64_t first, int64_t last) const;

  // Zeroes cells `first` to `last`, which is far cheaper than reserving another tape.
  void Clear(int64_t first, int64_t last);

  // Makes it blank for another run, however the last one ended, in time that grows with the pages
  // that were touched. False if the system refuses, as it does for locked memory.
  [[nodiscard]] bool ClearAll();

  // Whether `address` is anywhere in the picture above.
  bool Contains(const void* address) const;

  // Whether a program left a value in a margin, having passed the limit but not reached a guard.
  bool Overran() const;

 private:
  Tape(Mapping mapping, CellWidth width, uint64_t cells_each_side)
      : mapping_(std::move(mapping)), width_(width), cells_each_side_(cells_each_side) {}

  Mapping mapping_;
  CellWidth width_;
  uint64_t cells_each_side_;
};

}  // namespace bfbench
