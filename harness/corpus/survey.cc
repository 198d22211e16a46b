#include "harness/corpus/survey.h"

#include <algorithm>

#include "backends/backend.h"
#include "frontend/parser.h"
#include "harness/system/hash.h"
#include "harness/system/isolate.h"
#include "harness/system/plain_data.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Folds only runs of one command, so that an op's size is still its number of commands. The parser
// and the profiler take `<>` and `-+` for nothing, but an engine that checks each step does not.
void FoldRepeats(std::vector<Op>& ops) {
  size_t kept = 0;
  for (const Op& op : ops) {
    Op& last = ops[kept == 0 ? 0 : kept - 1];
    const bool repeats = kept > 0 && op.kind == last.kind &&
                         (op.kind == OpKind::kAdd || op.kind == OpKind::kMove) &&
                         (op.value + op.arg > 0) == (last.value + last.arg > 0);
    if (repeats) {
      last.value += op.value;
      last.arg += op.arg;
    } else {
      ops[kept++] = op;
    }
  }
  ops.resize(kept);
  LinkBrackets(ops);
}

// Keeps every cell in 64 bits, whatever the width, so that one loop serves all four.
Demands Count(const Program& program, size_t input_bytes, uint64_t max_commands, Machine& machine) {
  const uint64_t max = program.width().max();
  const Op* const begin = program.ops.data();
  const Op* const end = begin + program.ops.size();
  auto* const cells = machine.origin<uint64_t>();
  Demands demands;
  int64_t at = 0;
  uint64_t reads = 0;
  const Op* op = begin;
  for (; op != end && demands.commands <= max_commands; ++op) {
    if (op->kind == OpKind::kMove) {
      at += op->arg;
      demands.leftmost = std::min(demands.leftmost, at);
      demands.rightmost = std::max(demands.rightmost, at);
      demands.commands += std::abs(op->arg);
    } else if (op->kind == OpKind::kAdd) {
      const uint64_t size = std::abs(op->value);
      demands.wraps |= size > (op->value > 0 ? max - cells[at] : cells[at]);
      cells[at] = (cells[at] + op->value) & max;
      demands.commands += size;
    } else {
      ++demands.commands;
      if (op->kind == OpKind::kWrite) {
        machine.Write(cells[at]);
      } else if (op->kind == OpKind::kRead) {
        cells[at] = machine.Read(cells[at]) & max;
        ++reads;
      } else if ((cells[at] == 0) == op->opens()) {
        op = begin + op->arg;
      }
    }
  }
  demands.halted = op == end;
  demands.reads_past_end = reads > input_bytes;
  return demands;
}

// Stays all zero for a program that is malformed or stops at a limit.
Demands SurveyHere(const Case& program, uint64_t max_commands) {
  Dialect dialect = program.dialect();
  dialect.debug_hash = false;
  absl::StatusOr<Program> parsed = Parse(program.source(), dialect, Runs::kOneOpPerCommand);
  if (!parsed.ok()) return {};
  FoldRepeats(parsed->ops);
  absl::StatusOr<Tape> tape = Tape::Reserve(CellWidth(64), kDefaultTapeCells, parsed->reach);
  if (!tape.ok()) return {};

  MemoryStreams streams(program.input_bytes(), kMaxDataBytes);
  Machine machine(*tape, streams, dialect.eof, {});
  Demands demands;
  machine.Run([&] {
    demands = Count(*parsed, program.input_bytes().size(), max_commands, machine);
    return tape->origin();
  });
  demands.output_hash = StableHash(streams.output());
  return demands;
}

}  // namespace

absl::StatusOr<Demands> Surveyor::Survey(const Case& program, uint64_t max_commands) {
  const auto key = std::tuple(Fingerprint(program), program.dialect().cell_bits,
                              program.dialect().eof, max_commands);
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  BFBENCH_ASSIGN_OR_RETURN(const Isolated child,
                           Isolate([&] { return ToBytes(SurveyHere(program, max_commands)); }, 0));
  const bool returned = child.fate == Isolated::Fate::kReturned;
  return known_[key] = returned ? FromBytes<Demands>(child.reply) : Demands();
}

}  // namespace bfbench
