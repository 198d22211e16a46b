// Which Brainfuck an engine speaks: as its author declares it, and as probes find it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/dialect.h"

namespace bfbench {

// Every engine has this many blank cells, unless it declares otherwise.
inline constexpr int64_t kStandardTapeCells = 30'000;
// Tapes are probed up to this many cells on each side.
inline constexpr int64_t kLongestProbedTape = 250'000;

// What happens to 0 - 1, and to the largest value + 1.
enum class Overflow { kWrap, kSaturate, kError };
inline constexpr std::array<std::string_view, 3> kOverflowNames = {"wrap", "saturate", "error"};

// What `,` does at the end of input. The first three are those of EofRule.
enum class EngineEof { kZero, kUnchanged, kMinusOne, kHalt, kError, kNoInput };
inline constexpr std::array<std::string_view, 6> kEngineEofNames = {
    "zero", "unchanged", "minus-one", "halt", "error", "no-input"};

enum class Io { kBytes, kText };
inline constexpr std::array<std::string_view, 2> kIoNames = {"bytes", "text"};

std::string Name(Overflow overflow);
std::string Name(EngineEof eof);

// Absent if a program cannot go on after the end of its input.
std::optional<EofRule> ToEofRule(EngineEof eof);

// An engine fails its probe if it does otherwise.
struct DeclaredDialect {
  std::optional<int> cell_bits;
  std::optional<Overflow> overflow;
  std::optional<EngineEof> eof;
  std::optional<int64_t> tape_cells;
  Io io = Io::kBytes;
};

// What has not been probed keeps its usual value.
struct EngineDialect {
  // The first answer that fits no known choice, or not the declared one. Probing stops there.
  std::optional<std::string> flaw;
  bool refuses_all = false;  // The flaw is an error message for even the simplest program.

  int cell_bits = 8;
  bool may_be_wider = false;  // Cells were not seen to overflow at `cell_bits`.
  Overflow overflow = Overflow::kWrap;
  bool writes_low_byte = true;  // Whether `.` takes a value outside 0 to 255 modulo 256.
  EngineEof eof = EngineEof::kZero;
  int64_t cells_left = 0;  // At least this many beside the first cell.
  int64_t cells_right = kStandardTapeCells - 1;
  Io io = Io::kBytes;

  std::optional<EofRule> eof_rule() const { return ToEofRule(eof); }

  // Whether the pointer may go this far. The two sides of a short tape may be one ring.
  bool Holds(int64_t leftmost, int64_t rightmost) const;

  // Whether these bytes may be read or written. Text is printable ASCII and line feeds.
  bool Carries(std::string_view bytes) const;
};

// Such as "8-bit cells, eof=zero, at least 30000 cells and none to the left, overflow=wrap,
// io=bytes".
std::string Describe(const EngineDialect& dialect);

}  // namespace bfbench
