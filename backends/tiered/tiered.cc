// Where `jit` compiles everything before it starts, this starts at once in an interpreter that
// counts what each loop does. Only loops that turn out hot get the costly passes and native code,
// shaped by their counts.
//
// Native code leaves out what has never run. Every exit brings the tape up to date, so going back
// to the interpreter takes only a pointer and a place, and the loop is compiled again if that
// happens often.
//
// Now and then the run is handed to the specialiser, which keeps it for as long as that pays.
#include "backends/registry.h"
#include "backends/specializer/specializer.h"
#include "backends/tiered/checkpoints.h"
#include "backends/tiered/counting_interpreter.h"

namespace bfbench {
namespace {

template <typename Cell>
class Tiered final : public Executable {
 public:
  Tiered(Program program, const Options& options)
      : Executable(program), program_(std::move(program)), options_(options) {}

  void* Run(Machine& machine) override {
    CountingInterpreter<Cell> interpreter(program_, loops_, machine);
    const Checkpoints checkpoints(options_.warm_up);
    Position position = {0, machine.origin<Cell>()};
    specialized_ = {};
    for (int64_t work = 0; !IsEnd(position);) {
      position = interpreter.Run(position, checkpoints.WaitAfter(work));
      const int64_t warming = interpreter.work().interpreted + loops_.work_spent();
      work = warming + interpreter.work().native + specialized_.work;
      if (IsEnd(position)) break;
      if (checkpoints.IsTimeToProfile(work, warming)) {
        machine.Uninterrupted([this] { return loops_.ProfileAfresh(), absl::OkStatus(); });
      }
      const specializer::Funds funds = {Checkpoints::AllowanceAfter(work), specialized_.loss};
      // `#` shows cells that specialised code does not keep on the tape.
      if (options_.passes.Has(Pass::kSpecialize) && !program_.dialect.debug_hash &&
          funds.AllowMoreLoss(specialized_.is_scaffolding)) {
        Specialize(position, funds, machine);
      }
    }
    return position.pointer;
  }

  std::unique_ptr<Executable> Clone() const override {
    return std::make_unique<Tiered>(program_, options_);
  }

  std::optional<uint32_t> SourceAt(const void* address) const override {
    const std::optional<uint32_t> source =
        specializer_ ? specializer_->SourceAt(address) : std::nullopt;
    return source ? source : loops_.SourceAt(address);
  }

 private:
  bool IsEnd(const Position& position) const { return position.index == std::ssize(program_.ops); }

  // Moves `position` on for as long as specialising pays.
  void Specialize(Position& position, const specializer::Funds& funds, Machine& machine) {
    Cell* const origin = machine.origin<Cell>();
    machine.Uninterrupted([&] {
      const specializer::Place start = {position.index, -1,
                                        static_cast<Cell*>(position.pointer) - origin};
      specializer_ =
          std::make_unique<specializer::Specializer>(program_, options_, machine, start, funds);
      return absl::OkStatus();
    });
    const specializer::Place end = specializer_->Run<Cell>();
    position = {end.index, origin + end.pointer};
    specialized_.work += specializer_->work();
    specialized_.loss += specializer_->loss();
    specialized_.is_scaffolding |= specializer_->is_scaffolding();
    if (!IsEnd(position))
      machine.Uninterrupted([this] { return specializer_.reset(), absl::OkStatus(); });
  }

  Program program_;
  Options options_;
  HotLoops loops_{program_, options_};
  std::unique_ptr<specializer::Specializer> specializer_;
  struct {
    int64_t work;
    int64_t loss;
    bool is_scaffolding;
  } specialized_ = {};  // Over all attempts in this run.
};

}  // namespace

constinit const Backend kTieredBackend = {
    .name = "tiered",
    .technique = "interprets and counts, then compiles hot loops to suit their counts",
    .default_level = 3,
    .prepare = PrepareInterpreter<Tiered>,
    .availability = NativeCodeAvailability,
    .uses_vectors = true,
    .deferred_passes = PassSet::Level(3).Without(PassSet::Level(2)),
};

}  // namespace bfbench
