// count-instructions FILE: runs a program on the bytecode of `goto`, without superinstructions, and
// prints a line for each instruction: its opcode, how often it ran, how often it jumped, and how
// far. This is the measurement behind scripts/choose-superinstructions.
#include <iostream>
#include <vector>

#include "backends/goto/registers.h"
#include "frontend/passes/pipeline.h"
#include "harness/corpus/case.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// A longer run is cut off. Counting instructions and not seconds keeps the result repeatable.
constexpr uint64_t kMaxInstructions = 300'000'000;

struct Count {
  uint64_t runs = 0;
  uint64_t jumps = 0;
};

template <typename Cell>
class Counter final : public IrInterpreter {
 public:
  Counter(Program ir, const Options& options)
      : IrInterpreter(std::move(ir), options),
        bytecode_(Bytecode::AssemblePlain(program(), options.vectors)),
        search_(FindWindowSearch<Cell>(options.vectors)),
        counts_(bytecode_.instructions.size()) {}

  void* Run(Machine& machine) override {
    Cursor<Cell> cursor{program(), machine};
    typename Registers<Cell>::Temporaries temporaries;
    auto registers = Registers<Cell>::AtStart(bytecode_, cursor, temporaries, search_);
    for (uint64_t done = 0; done < kMaxInstructions && registers.pc->opcode != Opcode::kHalt;
         ++done) {
      Count& count = counts_[registers.pc - bytecode_.instructions.data()];
      ++count.runs;
      if (Step(registers)) {
        ++count.jumps;
        registers.pc += registers.pc->c;
      }
    }
    machine.Uninterrupted([&] { return Print(); });
    return registers.pointer;
  }

 private:
  static bool Step(Registers<Cell>& registers) {
    switch (registers.pc->opcode) {
#define BFBENCH_CASE(name) \
  case Opcode::k##name: return registers.template Run<Opcode::k##name>();
      BFBENCH_OPCODES(BFBENCH_CASE)
#undef BFBENCH_CASE
      default: return false;
    }
  }

  absl::Status Print() const {
    for (size_t at = 0; at < counts_.size(); ++at) {
      const Instruction& instruction = bytecode_.instructions[at];
      const auto [runs, jumps] = counts_[at];
      std::cout << Name(instruction.opcode) << ' ' << runs << ' ' << jumps << ' '
                << (jumps == 0 ? 0 : instruction.c) << '\n';
    }
    return std::cout.flush() ? absl::OkStatus() : absl::DataLossError("cannot write the counts");
  }

  Bytecode bytecode_;
  WindowSearch<Cell> search_;
  std::vector<Count> counts_;
};

absl::Status CountInstructions(const std::string& path) {
  BFBENCH_ASSIGN_OR_RETURN(const Case program, LoadCase(path));
  const Options options = {.dialect = program.dialect()};
  BFBENCH_ASSIGN_OR_RETURN(Program ir,
                           Translate(program.source(), options.dialect, {options.passes}));
  BFBENCH_ASSIGN_OR_RETURN(const auto counter, PrepareInterpreter<Counter>(std::move(ir), options));
  MemoryStreams streams(program.input_bytes());
  const Outcome outcome = Execute(*counter, streams);
  return outcome.ending == Ending::kHalted ? absl::OkStatus() : absl::AbortedError(outcome.message);
}

}  // namespace
}  // namespace bfbench

int main(int argc, char** argv) {
  const absl::Status status = argc == 2 ? bfbench::CountInstructions(argv[1])
                                        : absl::InvalidArgumentError("name one program");
  if (!status.ok()) std::cerr << "count-instructions: " << status.message() << '\n';
  return status.ok() ? 0 : 2;
}
