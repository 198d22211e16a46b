// The state of the `goto` interpreter, and the meaning of each opcode.
#pragma once

#include <array>
#include <utility>

#include "backends/goto/bytecode.h"
#include "backends/interpreter.h"

namespace bfbench {

// Everything here is inlined into the dispatch loop, where the members become registers.
template <typename Cell>
struct Registers {
  using enum Opcode;
  using Temporaries = std::array<Cell, Update::kMaxNodes>;

  const Instruction* pc;
  Cell* pointer;
  Cell* bookmark;
  Cell* temporaries;
  const std::optional<ScanWindow>* windows;
  const ByteTable* tables;
  WindowSearch<Cell> search;
  Cursor<Cell>* cursor;

  static Registers AtStart(const Bytecode& bytecode, Cursor<Cell>& cursor, Temporaries& temporaries,
                           WindowSearch<Cell> search) {
    temporaries[0] = 0;  // Operands that a node does not use name this one.
    return {
        bytecode.instructions.data(), cursor.pointer,         cursor.pointer, temporaries.data(),
        bytecode.windows.data(),      bytecode.tables.data(), search,         &cursor};
  }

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
      case kRepeat: return (pointer += slot)[a] != 0;
      case kScan: Scan(a, b, constant, slot); break;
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

  // Most scans are over in a few steps, sooner than a vector could be loaded. Five steps
  // here instead of two helped as many programs as it hurt.
  [[gnu::always_inline]] void Scan(ptrdiff_t offset, ptrdiff_t stride, Cell value, int16_t slot) {
    if (pointer[offset] == value) return;
    if ((pointer += stride)[offset] == value) return;
    if ((pointer += stride)[offset] == value) return;
    pointer = ScanFar(pointer + offset, stride, value, windows[slot], search) - offset;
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
    const std::array body = {Instruction{kOpcodes, pc[kIndices].slot, pc[kIndices].a,
                                         pc[kIndices].b, pc[kIndices].c}...};
    while ((Perform<kOpcodes>(body[kIndices]) || ...)) {
    }
    pc += body.size();
  }
};

}  // namespace bfbench
