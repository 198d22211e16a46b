// The JIT's own IR: a graph of blocks of three-address code.
//
// A value belongs to one block. It reaches another only as an argument of an edge, which binds it
// to a parameter of the target. So a block can be copied without renaming anything, and registers
// can be allocated one block at a time.
//
// The same types serve every stage. Lowering gives instructions cells as operands, promotion turns
// most of those into values, and allocation turns values into registers and stack slots.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "frontend/dialect.h"
#include "frontend/update.h"

namespace bfbench::lir {

struct Operand {
  enum class Kind : uint32_t {
    kNone,
    kConstant,  // Sign-extended to the cell width.
    kCell,      // The contents of cell[number].
    kAddress,   // The place of cell[number].
    kValue,     // A virtual register. Bits above the cell width are undefined, as in the next two.
    kRegister,
    kSlot,  // Eight bytes of the stack frame.
  };

  Kind kind = Kind::kNone;
  int32_t number = 0;

  bool is_none() const { return kind == Kind::kNone; }
  bool is_constant() const { return kind == Kind::kConstant; }
  bool is_cell() const { return kind == Kind::kCell; }
  bool is_value() const { return kind == Kind::kValue; }
  bool is_register() const { return kind == Kind::kRegister; }
  bool is_slot() const { return kind == Kind::kSlot; }
  bool Is(int32_t constant) const { return is_constant() && number == constant; }
  bool operator==(const Operand&) const = default;
};

constexpr Operand Constant(int32_t value) { return {Operand::Kind::kConstant, value}; }
constexpr Operand Cell(int32_t offset) { return {Operand::Kind::kCell, offset}; }
constexpr Operand Address(int32_t offset) { return {Operand::Kind::kAddress, offset}; }
constexpr Operand Value(int32_t number) { return {Operand::Kind::kValue, number}; }
constexpr Operand Register(int32_t number) { return {Operand::Kind::kRegister, number}; }
constexpr Operand Slot(int32_t number) { return {Operand::Kind::kSlot, number}; }

// Holds a value only within one group of transfers, to break a cycle.
inline constexpr Operand kSpareRegister = Register(-1);

// Arithmetic is unsigned and wraps at the cell width. Capitals are operands that must be constants.
#define BFBENCH_LIR_OPCODES(X)                                                                  \
  X(Copy, "copy")              /* result = a */                                                 \
  X(Wide, "wide")              /* result = A << 32 | B, for what a constant cannot hold */      \
  X(Add, "add")                /* result = a + b * C */                                         \
  X(Product, "product")        /* result = a * b */                                             \
  X(Quotient, "quotient")      /* result = a / b, or 0 when b is 0 */                           \
  X(Min, "min")                /* result = the smaller of a and b */                            \
  X(Less, "less")              /* result = 1 when a < b, else 0 */                              \
  X(Select, "select")          /* result = b when a is not 0, else c */                         \
  X(Lookup, "lookup")          /* result = tables[B][a] */                                      \
  X(Discard, "discard")        /* nothing needs what the cell `result` holds */                 \
  X(Transfer, "transfer")      /* a copy that the register allocator has added */               \
  X(Move, "move")              /* pointer += A */                                               \
  X(Mark, "mark")              /* bookmark = the address a */                                   \
  X(Retrace, "retrace")        /* the same; also jump to the old one + B, if in direction C */  \
  X(Scan, "scan")              /* pointer += C until the cell at a holds B */                   \
  X(VectorScan, "vector-scan") /* the same, a window at a time */                               \
  X(Sweep, "sweep")            /* sweeps[B] from the address a, while whole vectors pass */     \
  X(Read, "read")              /* result = the next byte of input; a is the cell's old value */ \
  X(Write, "write")            /* output a */                                                   \
  X(Debug, "debug")            /* print the tape around the address a */                        \
  X(Jump, "jump")              /* take the only edge */                                         \
  X(Switch, "switch")          /* take the edge whose value a has, or else the last */          \
  X(Spend, "spend")            /* fuel -= A; take the first edge if that leaves less than 0 */  \
  X(Exit, "exit")              /* return the address a and the number B */

enum class Opcode : uint8_t {
#define BFBENCH_LIR_OPCODE(name, text) k##name,
  BFBENCH_LIR_OPCODES(BFBENCH_LIR_OPCODE)
#undef BFBENCH_LIR_OPCODE
};

constexpr bool IsArithmetic(Opcode opcode) { return opcode <= Opcode::kLookup; }
constexpr bool IsTerminator(Opcode opcode) { return opcode >= Opcode::kJump; }

// No value survives these in a register.
constexpr bool ClobbersRegisters(Opcode opcode) {
  return opcode >= Opcode::kVectorScan && opcode <= Opcode::kDebug;
}

// These may look at any cell, or leave the pointer anywhere.
constexpr bool NeedsWholeTape(Opcode opcode) {
  return (opcode >= Opcode::kRetrace && opcode <= Opcode::kSweep) || opcode == Opcode::kDebug ||
         opcode == Opcode::kExit;
}

inline constexpr int32_t kNoOrigin = -1;

struct Instruction {
  Opcode opcode;
  Operand result = {};
  std::array<Operand, 3> operands = {};
  int32_t origin = kNoOrigin;  // The index of the op that it came from.

  const Operand& a() const { return operands[0]; }
  const Operand& b() const { return operands[1]; }
  const Operand& c() const { return operands[2]; }
};

using BlockId = int32_t;
inline constexpr BlockId kNoBlock = -1;

struct Edge {
  BlockId target;
  float odds = 1;     // Its share of the times that the block runs.
  int32_t value = 0;  // Of a switch's case.
  std::vector<Operand> arguments = {};
};

struct Block {
  std::vector<Operand> parameters = {};
  std::vector<Instruction> code = {};  // The last one, and no other, is a terminator.
  absl::InlinedVector<Edge, 2> edges = {};
  int32_t value_count = 0;
  float frequency = 1;  // Runs for each call of the function. It steers only speed.

  // A cell that the source has touched on every way here, so that its neighbours may be read early.
  // Where there is none, any cell may be.
  std::optional<int32_t> anchor = {};
  bool duplicates_tails = false;  // Whether each likely way here should get a copy of the block.

  const Instruction& terminator() const { return code.back(); }
  Operand NewValue() { return Value(value_count++); }
};

// A loop such as [->>], which only adds constants to each record that it passes. Its records
// tile a word, so each field is that word, to be repeated across a vector.
struct Sweep {
  int32_t stride;
  uint64_t tested;   // All ones in the cells that the loop tests.
  uint64_t amounts;  // What each cell gains.
};

struct Function {
  CellWidth width;
  std::vector<Block> blocks = {};
  std::vector<BlockId> entries = {};  // No edge leads to one.
  std::vector<ByteTable> tables = {};
  std::vector<Sweep> sweeps = {};
  int32_t slot_count = 0;
  // Too large for code of good quality to repay the time and memory that it takes to make.
  bool is_baseline = false;

  // Invalidates references to blocks.
  BlockId Add(Block block) {
    blocks.push_back(std::move(block));
    return static_cast<BlockId>(blocks.size()) - 1;
  }
};

}  // namespace bfbench::lir
