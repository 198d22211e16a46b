#include "backends/goto/bytecode.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_format.h"

namespace bfbench {
namespace {

using enum Opcode;

constexpr std::array kOpcodeNames = {
#define BFBENCH_OPCODE(name, ...) #name,
    BFBENCH_OPCODES(BFBENCH_OPCODE)  //
    "Halt",
    BFBENCH_SUPERINSTRUCTIONS(BFBENCH_OPCODE) BFBENCH_WHOLE_LOOPS(BFBENCH_OPCODE)
#undef BFBENCH_OPCODE
};

// A run of plain opcodes, packed with the first in the lowest bits.
struct Pattern {
  static constexpr int kBitsPerOpcode = 5;

  Opcode fused;
  bool is_whole_loop;
  int length = 0;
  uint64_t packed = 0;

  constexpr Pattern(Opcode opcode, bool whole_loop, std::initializer_list<Opcode> parts)
      : fused(opcode), is_whole_loop(whole_loop) {
    for (const Opcode part : parts)
      packed |= static_cast<uint64_t>(part) << kBitsPerOpcode * length++;
  }

  constexpr Opcode first() const { return Opcode(packed % (1 << kBitsPerOpcode)); }

  bool Matches(uint64_t ahead, const Instruction* first) const {
    return (ahead ^ packed) << (64 - kBitsPerOpcode * length) == 0 &&
           (!is_whole_loop || first[length - 1].c == 1 - length);
  }
};

static_assert(static_cast<int>(kHalt) < 1 << Pattern::kBitsPerOpcode);

// By their first opcode, and then the best first.
constexpr auto kPatterns = [] {
  std::array patterns = {
#define BFBENCH_RUN(name, ...) Pattern(k##name, false, {__VA_ARGS__}),
#define BFBENCH_LOOP(name, ...) Pattern(k##name, true, {__VA_ARGS__}),
      BFBENCH_SUPERINSTRUCTIONS(BFBENCH_RUN) BFBENCH_WHOLE_LOOPS(BFBENCH_LOOP)
#undef BFBENCH_RUN
#undef BFBENCH_LOOP
  };
  std::ranges::sort(patterns, {}, [](const Pattern& pattern) {
    return std::tuple(pattern.first(), !pattern.is_whole_loop, -pattern.length);
  });
  return patterns;
}();

void Fuse(std::vector<Instruction>& code) {
  uint64_t ahead = 0;
  for (auto at = code.rbegin(); at != code.rend(); ++at) {
    ahead = ahead << Pattern::kBitsPerOpcode | static_cast<uint64_t>(at->opcode);
    const Opcode plain = at->opcode;
    for (const auto* pattern = std::ranges::lower_bound(kPatterns, plain, {}, &Pattern::first);
         pattern != kPatterns.end() && pattern->first() == plain; ++pattern) {
      if (!pattern->Matches(ahead, &*at)) continue;
      at->opcode = pattern->fused;
      break;
    }
  }
}

class Assembler {
 public:
  Assembler(const Program& program, Vectors vectors) : program_(program) {
    for (int32_t stride = -kLongestStride; stride <= kLongestStride; ++stride) {
      bytecode_.windows.push_back(stride == 0 ? std::nullopt
                                              : ScanWindow::For(program.width(), stride, vectors));
    }
  }

  // `sources`, if given, gets the source position of each instruction but the final halt.
  Bytecode Assemble(std::vector<uint32_t>* sources) && {
    for (int32_t index = 0; index < std::ssize(program_.ops); ++index) {
      Append(program_.ops[index], index);
      if (sources != nullptr) sources->resize(code_.size(), program_.ops[index].source);
    }
    code_.push_back({kHalt});
    return std::move(bytecode_);
  }

 private:
  // No longer one has a window.
  static constexpr int32_t kLongestStride = 21;

  void Append(const Op& op, int32_t index) {
    const auto plain = [&](Opcode opcode, int16_t slot = 0) {
      code_.push_back({opcode, slot, op.offset, op.arg, op.value});
    };
    switch (op.kind) {
      case OpKind::kAdd: return plain(kAdd);
      case OpKind::kMulAdd: return plain(kMulAdd);
      case OpKind::kCopy: return plain(kCopy);
      case OpKind::kMove: return plain(kMove);
      case OpKind::kMark: return plain(op.value == 0 ? kMark : kRetrace);
      case OpKind::kScan:
        return plain(kScan,
                     static_cast<int16_t>(kLongestStride +
                                          (std::abs(op.arg) <= kLongestStride ? op.arg : 0)));
      case OpKind::kSet:
        if (op.value != 0 || !Follows(kMulAdd) || code_.back().b != op.offset) return plain(kSet);
        code_.back().opcode = kTransfer;
        return;
      case OpKind::kLoop:
      case OpKind::kIf: open_.push_back(Here()); return plain(kSkip);
      case OpKind::kEndLoop:
        if (ReplaceWithSweep()) return;
        if (!Follows(kMove) || !std::in_range<int16_t>(code_.back().b)) code_.push_back({kMove});
        code_.back() = {kRepeat, static_cast<int16_t>(code_.back().b), op.offset, 0,
                        open_.back() + 2 - Here()};
        [[fallthrough]];
      case OpKind::kEndIf:
        last_target_ = Here();
        code_[open_.back()].c = Here() - open_.back();
        return open_.pop_back();
      case OpKind::kUpdate:
        if (AppendUpdate(program_.updates[op.arg], op.offset)) return;
        [[fallthrough]];
      default: code_.push_back({kPerform, 0, index});
    }
  }

  // At the end of a loop such as [->>].
  bool ReplaceWithSweep() {
    if (Here() - open_.back() != 3) return false;
    const auto [skip, add, move] = std::tuple(code_.end()[-3], code_.end()[-2], code_.back());
    if (add.opcode != kAdd || add.a != skip.a || move.opcode != kMove) return false;
    code_.resize(open_.back());
    code_.push_back({kSweep, 0, add.a, move.b, add.c});
    open_.pop_back();
    return true;
  }

  // False where a constant does not fit an instruction.
  bool AppendUpdate(const Update& update, int32_t base) {
    const auto fits = [](const Node& node) { return std::in_range<int32_t>(node.constant); };
    if (!std::ranges::all_of(update.nodes, fits)) return false;
    int16_t slot = 0;
    for (const Node& node : update.nodes) {
      const auto constant = static_cast<int32_t>(node.constant);
      if (node.kind == NodeKind::kCell) {
        code_.push_back({kLoad, slot++, base + constant});
        continue;
      }
      if (node.kind == NodeKind::kLookup) {
        code_.push_back(
            {kLookup, slot++, node.a, 0, static_cast<int32_t>(bytecode_.tables.size())});
        bytecode_.tables.push_back(update.tables[constant]);
        continue;
      }
      Opcode opcode = kConstant;
      while (NodeKindOf(opcode) != node.kind) opcode = Opcode(static_cast<int>(opcode) + 1);
      code_.push_back({opcode, slot++, node.a, node.b, opcode == kSelect ? node.c : constant});
    }
    for (const Store& store : update.stores)
      code_.push_back({kStore, static_cast<int16_t>(store.node), base + store.offset});
    return true;
  }

  int32_t Here() const { return static_cast<int32_t>(code_.size()); }

  // Whether the last instruction has this opcode, and is the only way to get here.
  bool Follows(Opcode opcode) const {
    return last_target_ != Here() && code_.back().opcode == opcode;
  }

  const Program& program_;
  Bytecode bytecode_;
  std::vector<Instruction>& code_ = bytecode_.instructions;
  std::vector<int32_t> open_;
  int32_t last_target_ = 0;
};

}  // namespace

const char* Name(Opcode opcode) { return kOpcodeNames[static_cast<int>(opcode)]; }

Bytecode Bytecode::AssemblePlain(const Program& program, Vectors vectors) {
  return Assembler(program, vectors).Assemble(nullptr);
}

Bytecode Bytecode::Assemble(const Program& program, Vectors vectors) {
  Bytecode bytecode = AssemblePlain(program, vectors);
  std::vector<Instruction*> jumps;
  for (Instruction& instruction : bytecode.instructions) {
    if (instruction.opcode == kSkip || instruction.opcode == kRepeat) jumps.push_back(&instruction);
  }
  Fuse(bytecode.instructions);
  for (Instruction* jump : jumps) jump->Link(jump + jump->c);
  return bytecode;
}

absl::StatusOr<std::string> Bytecode::Listing(const Program& program, const Options& options,
                                              const LineIndex& lines) {
  std::vector<uint32_t> sources;
  const std::vector<Instruction> plain =
      Assembler(program, options.vectors).Assemble(&sources).instructions;
  std::vector<Instruction> fused = plain;
  Fuse(fused);

  std::string text = absl::StrFormat("%-9s %7s  %-11s %4s %6s %6s %6s  %s\n", "source", "address",
                                     "opcode", "slot", "a", "b", "c", "dispatched as");
  for (size_t at = 0; at < plain.size(); ++at) {
    const auto& [opcode, slot, a, b, c] = plain[at];
    absl::StrAppendFormat(&text, "%-9s %7d  %-11s %4d %6d %6d %6d  %s\n",
                          at < sources.size() ? lines.Label(sources[at]) : "end", at, Name(opcode),
                          slot, a, opcode == kSkip ? 0 : b, c, Name(fused[at].opcode));
  }
  return text;
}

}  // namespace bfbench
