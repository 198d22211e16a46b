// Where `folded` goes back to one switch after every op, each handler here ends in a jump of its
// own to the next, so the CPU predicts each from where it is. Common runs of instructions share one
// handler, and the commonest loops never leave theirs.
#include <array>

#include "backends/goto/bytecode.h"
#include "backends/interpreter.h"
#include "backends/registry.h"

namespace bfbench {
namespace {

using enum Opcode;

// Everything here is inlined into one function, where the members become registers.
template <typename Cell>
struct Registers {
  const Instruction* pc;
  Cell* pointer;
  Cell* bookmark;
  Cell* temporaries;
  const std::optional<ScanWindow>* windows;
  const ByteTable* tables;
  WindowSearch<Cell> search;
  Cursor<Cell>* cursor;

  // Returns whether the instruction jumps.
  template <Opcode kOpcode>
  [[gnu::always_inline]] bool Perform(const Instruction& instruction) {
    const auto& [opcode, slot, a, b, c] = instruction;
    const uint64_t constant = c;
    Cell* const t = temporaries;
    switch (kOpcode) {
      case kAdd: pointer[a] += constant; break;
      case kSet: pointer[a] = constant; break;
      case kMulAdd: pointer[a] += pointer[b] * constant; break;
      case kCopy: pointer[a] = pointer[b] * constant; break;
      case kTransfer: {
        Cell& source = pointer[b];
        pointer[a] += source * constant;
        source = 0;
        break;
      }
      case kMove: pointer += b; break;
      case kSkip: return pointer[a] == 0;
      case kRepeat: return (pointer += b)[a] != 0;
      case kScan: pointer = Scan(pointer + a, b, constant, slot) - a; break;
      case kSweep: {
        const ptrdiff_t offset = a;
        for (const ptrdiff_t stride = b; pointer[offset] != 0; pointer += stride)
          pointer[offset] += constant;
        break;
      }
      case kMark: bookmark = pointer + a; break;
      case kRetrace:
        pointer = FurtherOf(pointer, std::exchange(bookmark, pointer + a) + b, c);
        break;
      case kLoad: t[slot] = pointer[a]; break;
      case kStore: pointer[a] = t[slot]; break;
      case kLookup: t[slot] = tables[c][t[a]]; break;
      case kPerform: {
        const Op& op = cursor->program.ops[a];
        cursor->pointer = pointer;
        cursor->Perform(op.kind, op);
        break;
      }
      default:
        t[slot] =
            Compute<Cell>(NodeKindOf(kOpcode), t[a], t[b], kOpcode == kSelect ? t[c] : 0, constant);
    }
    return false;
  }

  // Most scans are over in a few steps, sooner than a vector could be loaded.
  [[gnu::always_inline]] Cell* Scan(Cell* cell, ptrdiff_t stride, Cell value, uint16_t slot) const {
    if (*cell == value) return cell;
    if (*(cell += stride) == value) return cell;
    if (*(cell += stride) == value) return cell;
    return ScanFar(cell, stride, value, windows[slot], search);
  }

  [[gnu::noinline]] static Cell* ScanFar(Cell* cell, ptrdiff_t stride, Cell value,
                                         const std::optional<ScanWindow>& window,
                                         WindowSearch<Cell> search) {
    const int rounds = window && window->is_dense() ? 1 : 8;
    for (int round = 0; !window || round < rounds; ++round) {
#pragma GCC unroll 6
      for (int step = 0; step < 6; ++step) {
        if (*(cell += stride) == value) return cell;
      }
    }
    return search(cell, value, *window);
  }

  // Performs instructions up to the first that jumps, and returns whether one did.
  template <Opcode... kOpcodes>
  [[gnu::always_inline]] bool Run() {
    return ((Perform<kOpcodes>(*pc) || (++pc, false)) || ...);
  }

  // For a whole loop, in which only the last instruction jumps. Copying the instructions lets their
  // operands stay in registers, as a store to a byte might otherwise have changed them.
  template <Opcode... kOpcodes>
  [[gnu::always_inline]] void RunLoop() {
    RunLoop<kOpcodes...>(std::make_index_sequence<sizeof...(kOpcodes)>());
  }

  template <Opcode... kOpcodes, size_t... kIndices>
  [[gnu::always_inline]] void RunLoop(std::index_sequence<kIndices...> /*indices*/) {
    const std::array body = {
        Instruction{kOpcodes, 0, pc[kIndices].a, pc[kIndices].b, pc[kIndices].c}...};
    while ((Perform<kOpcodes>(body[kIndices]) || ...)) {
    }
    pc += body.size();
  }
};

template <typename Cell>
class Goto final : public IrInterpreter {
 public:
  Goto(Program ir, const Options& options)
      : IrInterpreter(std::move(ir), options),
        bytecode_(Bytecode::Assemble(program(), options.vectors)),
        search_(FindWindowSearch<Cell>(options.vectors)) {}

  void* Run(Machine& machine) override {
#define BFBENCH_LABEL(name, ...) &&Handle##name,
    static const void* const kHandlers[] = {BFBENCH_OPCODES(BFBENCH_LABEL)  //
                                            BFBENCH_LABEL(Halt)             //
                                            BFBENCH_SUPERINSTRUCTIONS(BFBENCH_LABEL)
                                                BFBENCH_WHOLE_LOOPS(BFBENCH_LABEL)};

    Cursor<Cell> cursor{program(), machine};
    std::array<Cell, Update::kMaxNodes> temporaries;
    temporaries[0] = 0;
    Registers<Cell> registers = {
        bytecode_.instructions.data(), cursor.pointer,          cursor.pointer, temporaries.data(),
        bytecode_.windows.data(),      bytecode_.tables.data(), search_,        &cursor};
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a statement.
#define BFBENCH_DISPATCH() goto* kHandlers[static_cast<int>(registers.pc->opcode)]
#define BFBENCH_RUN(name, ...)                                \
  Handle##name : if (registers.template Run<__VA_ARGS__>()) { \
    registers.pc += registers.pc->c;                          \
    BFBENCH_DISPATCH();                                       \
  }                                                           \
  BFBENCH_DISPATCH();
#define BFBENCH_PLAIN(name) BFBENCH_RUN(name, k##name)
#define BFBENCH_LOOP(name, ...)                             \
  Handle##name : registers.template RunLoop<__VA_ARGS__>(); \
  BFBENCH_DISPATCH();

    BFBENCH_DISPATCH();
    BFBENCH_OPCODES(BFBENCH_PLAIN)
    BFBENCH_SUPERINSTRUCTIONS(BFBENCH_RUN)
    BFBENCH_WHOLE_LOOPS(BFBENCH_LOOP)
  HandleHalt:
    return registers.pointer;
  }

 private:
  Bytecode bytecode_;
  WindowSearch<Cell> search_;
};

}  // namespace

constinit const Backend kGotoBackend = {
    .name = "goto",
    .technique = "computed goto over compact bytecode, with superinstructions",
    .default_level = 3,
    .prepare = PrepareInterpreter<Goto>,
    .uses_vectors = true,
    .listings = {{{"bytecode", Bytecode::Listing}}},
};

}  // namespace bfbench
