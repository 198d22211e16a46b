#include "backends/watch/strict.h"

#include <limits>

#include "absl/strings/str_cat.h"
#include "backends/watch/stepper.h"
#include "frontend/parser.h"

namespace bfbench {
namespace {

class Inspector {
 public:
  template <typename Cell>
  void operator()(const Op& op, const Cursor<Cell>& cursor) {
    last_ = &op;
    if (op.kind == OpKind::kMove) {
      const int64_t next = cursor.pointer - cursor.machine.template origin<Cell>() + op.arg;
      if (next < 0 || next >= kStrictCells) Stop(op, cursor.pointer, cursor.machine);
    } else if (op.kind == OpKind::kAdd) {
      const Cell edge = op.value < 0 ? 0 : std::numeric_limits<Cell>::max();
      if (*cursor.pointer == edge) Stop(op, cursor.pointer, cursor.machine);
    }
  }

  StrictOutcome Conclude(Outcome outcome) && {
    const Op* last = last_;
    return {std::move(outcome), last == nullptr ? 0U : last->source, std::move(violation_),
            std::move(cells_)};
  }

 private:
  void Stop(const Op& op, const void* pointer, Machine& machine) {
    machine.Uninterrupted([&] {
      const Tape& tape = machine.tape();
      const int64_t index = tape.IndexOf(pointer);
      if (op.kind == OpKind::kMove) {
        violation_ =
            absl::StrCat(op.arg < 0 ? "< moves left" : "> moves right", " of cell ", index);
      } else {
        violation_ = absl::StrCat(op.value < 0 ? "- takes cell " : "+ takes cell ", index,
                                  op.value < 0 ? " below " : " above ", tape.CellAt(index));
      }
      cells_ = tape.Excerpt(index, 0, kStrictCells - 1);
      return absl::OutOfRangeError(violation_);
    });
  }

  const Op* volatile last_ = nullptr;  // Read after a signal has ended the run.
  std::string violation_;
  std::string cells_;
};

}  // namespace

absl::StatusOr<StrictOutcome> RunStrictly(const Source& source, const Dialect& dialect,
                                          Streams& streams, const Limits& limits) {
  // Unfolded, since `<>` and `-+` fail on an implementation that checks each command.
  const absl::StatusOr<Program> program = Parse(source, dialect, Runs::kOneOpPerCommand);
  if (!program.ok()) return program.status();
  Inspector inspector;
  Stepper stepper(*program, inspector);
  Outcome outcome = Execute(stepper, streams, limits, kStrictCells);
  return std::move(inspector).Conclude(std::move(outcome));
}

}  // namespace bfbench
