// Where `folded` goes back to one switch after every op, each handler here ends in a jump of its
// own to the next, so the CPU predicts each from where it is. Common runs of instructions share one
// handler, and the commonest loops never leave theirs.
#include "backends/goto/registers.h"
#include "backends/registry.h"

namespace bfbench {
namespace {

using enum Opcode;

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
    typename Registers<Cell>::Temporaries temporaries;
    auto registers = Registers<Cell>::AtStart(bytecode_, cursor, temporaries, search_);
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a statement.
#define BFBENCH_DISPATCH() goto* kHandlers[static_cast<int>(registers.pc->opcode)]
#define BFBENCH_RUN(name, ...)                                \
  Handle##name : if (registers.template Run<__VA_ARGS__>()) { \
    registers.pc = registers.pc->target();                    \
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
