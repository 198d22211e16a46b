// Where `naive` has a switch, this has a table from opcode to function. It also keeps a stack of
// the loops that it is in, so only skipping a loop still takes a search.
#include <array>
#include <utility>

#include "backends/interpreter.h"
#include "backends/registry.h"

namespace bfbench {
namespace {

template <typename Cell>
class Calls final : public IrInterpreter {
 public:
  using IrInterpreter::IrInterpreter;

  void* Run(Machine& machine) override {
    static constexpr auto kHandlers = MakeHandlers(std::make_index_sequence<kOpKindCount>());
    State state{{program(), machine}, open_loops_.get()};
    for (const Op *op = begin(), *last = end(); op != last; ++op) {
      op = kHandlers[static_cast<int>(op->kind)](state, op);
    }
    return state.cursor.pointer;
  }

  std::unique_ptr<Executable> Clone() const override {
    return std::make_unique<Calls>(program(), Options());
  }

 private:
  struct State {
    Cursor<Cell> cursor;
    const Op** innermost_loop;
  };

  // Returns the op after which to go on.
  template <OpKind kKind>
  static const Op* Handle(State& state, const Op* op) {
    if constexpr (kKind == OpKind::kLoop || kKind == OpKind::kIf) {
      if (state.cursor.cell(*op) == 0) return SearchForPartner<1>(op);
      if (kKind == OpKind::kLoop) *++state.innermost_loop = op;
    } else if constexpr (kKind == OpKind::kEndLoop) {
      if (state.cursor.cell(*op) != 0) return *state.innermost_loop;
      --state.innermost_loop;
    } else {
      state.cursor.Perform(kKind, *op);
    }
    return op;
  }

  template <size_t... kKinds>
  static constexpr auto MakeHandlers(std::index_sequence<kKinds...> /*kinds*/) {
    return std::array{&Handle<static_cast<OpKind>(kKinds)>...};
  }

  // Each open loop takes two ops.
  std::unique_ptr<const Op*[]> open_loops_ =
      std::make_unique_for_overwrite<const Op*[]>(program().ops.size() / 2 + 1);
};

}  // namespace

constinit const Backend kCallsBackend = {
    .name = "calls",
    .technique = "a table from opcode to function, with a stack of open loops",
    .default_level = 0,
    .prepare = PrepareInterpreter<Calls>,
};

}  // namespace bfbench
