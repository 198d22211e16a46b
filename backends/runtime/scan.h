// Scans with vectors: compare a window of cells at once, and mask off those between the strides.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "backends/runtime/vectors.h"
#include "frontend/dialect.h"

namespace bfbench {

// How a scan moves through windows of 64 bytes. The first cell to test is at the start of the
// window for a scan to the right, and at its end for a scan to the left.
struct ScanWindow {
  static constexpr int kBytes = 64;

  int start;      // Of the window, in bytes from the first cell to test.
  int cells;      // How many cells of the scan it holds.
  int advance;    // To the next window, in bytes.
  int unit;       // How many bytes a bit of a comparison's result stands for.
  uint64_t mask;  // The lowest bit for each of the scan's cells.

  // Whether a window holds so many cells that vectors beat scalar steps even on a modest scan.
  bool is_dense() const { return cells >= 12; }

  // Nothing where vectors would not help.
  static std::optional<ScanWindow> For(CellWidth width, int32_t stride, Vectors vectors);
};

// Byte n has bit n, for vectors that must make the result of a comparison into bits by adding.
inline constexpr uint64_t kBitOfEachByte = 0x8040'2010'0804'0201;

// The first cell that holds `value`, from `cell` on.
template <typename Cell>
using WindowSearch = Cell* (*)(Cell* cell, Cell value, const ScanWindow& window);

// For vectors that ScanWindow::For accepts.
template <typename Cell>
WindowSearch<Cell> FindWindowSearch(Vectors vectors);

}  // namespace bfbench
