#include "tests/harness/fuzz/faulty_backend.h"

#include "backends/interpreter.h"
#include "frontend/passes/pipeline.h"

namespace bfbench::fuzz {
namespace {

Fault planted = {"none"};

template <typename Cell>
class Faulty final : public IrInterpreter, Running {
 public:
  using IrInterpreter::IrInterpreter;

  void* Run(Machine& machine) override {
    Cursor<Cell>& cursor = cursor_.emplace(Cursor<Cell>{program(), machine});
    for (const Op* op = begin(); op != end(); ++op) {
      if (op->opens() || op->kind == OpKind::kEndLoop) {
        const bool nonzero =
            planted.is_nonzero != nullptr ? planted.is_nonzero(*this, *op) : cursor.cell(*op) != 0;
        if (nonzero != op->opens()) op = begin() + op->arg;
      } else if (planted.perform == nullptr || !planted.perform(*this, *op)) {
        cursor.Perform(op->kind, *op);
      }
    }
    return cursor.pointer;
  }

 private:
  const Program& program() const override { return IrInterpreter::program(); }
  uint64_t Get(int64_t offset) const override { return cursor_->pointer[offset]; }
  void Set(int64_t offset, uint64_t value) override { cursor_->pointer[offset] = value; }
  void Move(int64_t distance) override { cursor_->pointer += distance; }
  uint64_t Read(uint64_t current) override { return cursor_->machine.Read(current); }
  uint64_t& Note(const Op& op) override { return notes_[&op - begin()]; }

  std::optional<Cursor<Cell>> cursor_;
  std::vector<uint64_t> notes_ = std::vector<uint64_t>(program().ops.size());
};

Prepared Prepare(Program program, const Options& options) {
  const auto apply = [&](void (*rewrite)(Program&)) {
    if (rewrite == nullptr || (planted.only_with && !options.passes.Has(*planted.only_with)))
      return;
    rewrite(program);
    LinkBrackets(program.ops);
  };
  apply(planted.before_passes);
  Optimize(program, {options.passes, options.rewrites});
  apply(planted.after_passes);
  return PrepareInterpreter<Faulty>(std::move(program), options);
}

}  // namespace

Backend FaultyBackend(const Fault& fault) {
  planted = fault;
  return {.name = "faulty",
          .technique = "switch, with a planted fault",
          .default_level = kMaxOptLevel,
          .prepare = Prepare,
          .deferred_passes = PassSet::Level(kMaxOptLevel).Without(Pass::kFold)};
}

}  // namespace bfbench::fuzz
