// The bytecode of `goto`, and its translation from the IR.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "backends/backend.h"
#include "backends/goto/superinstructions.h"
#include "backends/runtime/scan.h"

namespace bfbench {

// Jumps count instructions from the instruction that jumps. t[] holds the nodes of an update.
#define BFBENCH_OPCODES(X)                                                             \
  X(Add)      /* cell[a] += c */                                                       \
  X(Set)      /* cell[a] = c */                                                        \
  X(MulAdd)   /* cell[a] += cell[b] * c */                                             \
  X(Copy)     /* cell[a] = cell[b] * c */                                              \
  X(Transfer) /* cell[a] += cell[b] * c; cell[b] = 0 */                                \
  X(Move)     /* pointer += b */                                                       \
  X(Skip)     /* jump by c if cell[a] is 0 */                                          \
  X(Repeat)   /* pointer += slot; jump by c unless cell[a] is 0 */                     \
  X(Scan)     /* while cell[a] != c: pointer += b, with windows[slot] if far */        \
  X(Sweep)    /* while cell[a] != 0: cell[a] += c; pointer += b */                     \
  X(Mark)     /* bookmark = pointer + a */                                             \
  X(Retrace)  /* the same, and jump to the old bookmark + b if it is in direction c */ \
  X(Load)     /* t[slot] = cell[a] */                                                  \
  X(Store)    /* cell[a] = t[slot] */                                                  \
  X(Constant) /* from here on as in NodeKind, on t[a], t[b], and t[c] or c */          \
  X(AddConstant)                                                                       \
  X(Scale)                                                                             \
  X(AddScaled)                                                                         \
  X(Product)                                                                           \
  X(Quotient)                                                                          \
  X(Min)                                                                               \
  X(Less)                                                                              \
  X(Select)                                                                            \
  X(Lookup)  /* t[slot] = tables[c][t[a]] */                                           \
  X(Perform) /* op number a of the IR, for what is rare or slow anyway */

enum class Opcode : uint16_t {
#define BFBENCH_OPCODE(name, ...) k##name,
  BFBENCH_OPCODES(BFBENCH_OPCODE)  //
  kHalt,
  BFBENCH_SUPERINSTRUCTIONS(BFBENCH_OPCODE) BFBENCH_WHOLE_LOOPS(BFBENCH_OPCODE)
#undef BFBENCH_OPCODE
};

// A superinstruction takes over only the opcode of its first instruction. The rest stay behind it,
// to give their operands and to be jumped to.
struct Instruction {
  Opcode opcode;
  int16_t slot = 0;
  int32_t a = 0;
  int32_t b = 0;
  int32_t c = 0;

  // Linking replaces a jump's b and c by the address that it jumps to. Everything after a jump
  // waits for that address, and one load is about half the latency of a load and the sums on a
  // distance.
  void Link(const Instruction* target) {
    const auto halves = std::bit_cast<std::array<int32_t, 2>>(target);
    b = halves[0];
    c = halves[1];
  }
  const Instruction* target() const { return std::bit_cast<const Instruction*>(std::array{b, c}); }
};

struct Bytecode {
  std::vector<Instruction> instructions;
  std::vector<std::optional<ScanWindow>> windows;
  std::vector<ByteTable> tables;

  // Fused and linked, so the result may be moved but not copied.
  static Bytecode Assemble(const Program& program, Vectors vectors);
  // Neither fused nor linked.
  static Bytecode AssemblePlain(const Program& program, Vectors vectors);

  static absl::StatusOr<std::string> Listing(const Program& program, const Options& options,
                                             const LineIndex& lines);
};

const char* Name(Opcode opcode);

// The kind of node that an opcode from kConstant to kSelect computes.
constexpr NodeKind NodeKindOf(Opcode opcode) {
  const int distance = static_cast<int>(opcode) - static_cast<int>(Opcode::kAddConstant);
  return distance < 0 ? NodeKind::kConstant
                      : static_cast<NodeKind>(static_cast<int>(NodeKind::kAddConstant) + distance);
}

static_assert(NodeKindOf(Opcode::kSelect) == NodeKind::kSelect);

}  // namespace bfbench
