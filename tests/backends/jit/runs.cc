#include "tests/backends/jit/runs.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "backends/jit/lir/arithmetic.h"
#include "backends/jit/native_code.h"

namespace bfbench::lir {
namespace {

constexpr int64_t kNearCells = 1024;

class Simulator {
 public:
  Simulator(const Function& function, const Start& start)
      : function_(function),
        input_(start.input),
        finish_{.cells = start.cells, .fuel = start.fuel} {}

  Finish Run(BlockId id) && {
    for (;;) {
      const Block& block = function_.blocks[id];
      for (const Instruction& instruction : block.code) Step(instruction);
      if (block.edges.empty()) break;
      const Edge& edge = Choose(block);
      id = edge.target;
      Pass(edge.arguments, function_.blocks[id].parameters);
    }
    std::erase_if(finish_.cells, [](const auto& cell) { return cell.second == 0; });
    return std::move(finish_);
  }

 private:
  void Step(const Instruction& instruction) {
    const auto [a, b, c] = instruction.operands;
    switch (instruction.opcode) {
      case Opcode::kLookup: return Set(instruction.result, function_.tables[b.number][Get(a)]);
      case Opcode::kMove: pointer_ += a.number; return;
      case Opcode::kRetrace: {
        const int64_t next = pointer_ + a.number;
        if ((bookmark_ + b.number - pointer_) * c.number > 0) pointer_ = bookmark_ + b.number;
        bookmark_ = next;
        return;
      }
      case Opcode::kMark: bookmark_ = pointer_ + a.number; return;
      case Opcode::kScan:
      case Opcode::kVectorScan:
        while (Get(Cell(a.number)) != Get(b)) pointer_ += c.number;
        return;
      case Opcode::kRead:
        Set(instruction.result, input_.empty() ? Get(a) : static_cast<uint8_t>(input_.front()));
        return input_.remove_prefix(input_.empty() ? 0 : 1);
      case Opcode::kWrite: finish_.output += static_cast<char>(Get(a)); return;
      case Opcode::kSpend: finish_.fuel -= a.number; return;
      case Opcode::kExit:
        finish_.address = pointer_ + a.number;
        finish_.exit = b.number;
        return;
      default:
        if (!IsArithmetic(instruction.opcode) && instruction.opcode != Opcode::kTransfer) return;
        Set(instruction.result, Evaluate(instruction.opcode, Get(a), Get(b), Get(c)));
    }
  }

  const Edge& Choose(const Block& block) {
    const Instruction& last = block.terminator();
    if (last.opcode == Opcode::kSpend) return block.edges[finish_.fuel < 0 ? 0 : 1];
    return *std::find_if(block.edges.begin(), block.edges.end() - 1, [&](const Edge& edge) {
      return Get(Constant(edge.value)) == Get(last.a());
    });
  }

  void Pass(const std::vector<Operand>& arguments, const std::vector<Operand>& parameters) {
    std::vector<uint64_t> passed(arguments.size());
    std::ranges::transform(arguments, passed.begin(), [&](Operand from) { return Get(from); });
    for (size_t index = 0; index < passed.size(); ++index) Set(parameters[index], passed[index]);
  }

  uint64_t& Place(Operand operand) {
    if (operand.is_cell()) return finish_.cells[pointer_ + operand.number];
    return places_[{operand.kind, operand.number}];
  }
  uint64_t Get(Operand operand) {
    if (operand.is_none()) return 0;
    return operand.is_constant() ? function_.width.Wrap(operand.number) : Place(operand);
  }
  void Set(Operand operand, uint64_t value) { Place(operand) = function_.width.Wrap(value); }

  const Function& function_;
  std::string_view input_;
  Finish finish_;
  std::map<std::pair<Operand::Kind, int32_t>, uint64_t> places_;
  int64_t pointer_ = 0;
  int64_t bookmark_ = 0;
};

}  // namespace

void PrintTo(const Finish& finish, std::ostream* stream) {
  *stream << "exit " << finish.exit << " at " << finish.address << ", fuel " << finish.fuel
          << ", output " << testing::PrintToString(finish.output) << ", cells "
          << testing::PrintToString(finish.cells);
}

Finish Simulate(const Function& function, const Start& start) {
  return Simulator(function, start).Run(function.entries[start.entry]);
}

Finish RunOnHost(const Function& function, const Start& start, Vectors vectors) {
  const Options options = {.dialect = {}, .vectors = vectors};
  const NativeCode code = NativeCode::Encode(function, options, [](int32_t) { return 0; }).value();
  int64_t extent = kNearCells;
  for (const auto& [offset, value] : start.cells) extent = std::max(extent, std::abs(offset));
  Tape tape = Tape::Reserve(function.width, extent, kNearCells).value();
  const int bytes = function.width.bytes();
  for (const auto& [offset, value] : start.cells) {
    std::memcpy(tape.origin() + offset * bytes, &value, bytes);
  }

  Finish finish = {.fuel = start.fuel};
  MemoryStreams streams(start.input);
  Machine machine(tape, streams, EofRule::kUnchanged, {.timeout_seconds = 60});
  const Outcome outcome = machine.Run([&] {
    const NativeCode::Result result = code.Run(tape.origin(), machine, finish.fuel, start.entry);
    finish.exit = result.exit;
    return result.cell;
  });
  EXPECT_EQ(outcome.message, "");
  finish.address = outcome.pointer;
  finish.output = streams.output();
  const auto look_at = [&](int64_t offset) {
    if (const uint64_t value = tape.CellAt(offset)) finish.cells[offset] = value;
  };
  for (int64_t offset = -kNearCells; offset <= kNearCells; ++offset) look_at(offset);
  for (const auto& [offset, value] : start.cells) look_at(offset);
  return finish;
}

}  // namespace bfbench::lir
