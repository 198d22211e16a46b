#include "harness/fuzz/oracle.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "frontend/passes/pipeline.h"
#include "frontend/verifier.h"
#include "harness/fuzz/outsider.h"
#include "harness/system/status_macros.h"

namespace bfbench::fuzz {
namespace {

// Looks at every cell, since a stray store may land anywhere, and leaves the tape blank.
std::optional<Failure> CompareTape(Tape& tape, const Behaviour& expected) {
  const auto compare = [&](int64_t first, int64_t last) -> std::optional<Failure> {
    for (int64_t index = first; index <= last; ++index) {
      if (tape.CellAt(index) == expected.CellAt(index)) continue;
      return Differs(Symptom::kTape, absl::StrCat("at the end cell ", index), tape.CellAt(index),
                     expected.CellAt(index));
    }
    return std::nullopt;
  };
  if (auto failure = compare(expected.leftmost, expected.rightmost())) return failure;
  tape.Clear(expected.leftmost, expected.rightmost());

  const auto cells = static_cast<int64_t>(tape.cells_each_side());
  const std::byte* start = tape.origin() - cells * tape.width().bytes();
  const size_t bytes = (2 * cells + 1) * tape.width().bytes();
  if (*start == std::byte{0} && std::memcmp(start, start + 1, bytes - 1) == 0) return std::nullopt;
  if (auto failure = compare(-cells, expected.leftmost - 1)) return failure;
  return compare(expected.rightmost() + 1, cells);
}

std::optional<Failure> CompareEnding(const Outcome& outcome, const Behaviour& expected) {
  if (expected.fate == Fate::kNeverHalts) {
    if (outcome.ending == Ending::kHalted) {
      return Failure{Symptom::kHalts, "the program halts and never should"};
    }
    if (outcome.ending == Ending::kTapeLimit) return Failure{Symptom::kStops, outcome.message};
    return std::nullopt;
  }
  if (outcome.ending != Ending::kHalted) return Failure{Symptom::kStops, outcome.message};
  if (outcome.bytes_read != expected.bytes_read) {
    return Differs(Symptom::kBytesRead, "the count of bytes read", outcome.bytes_read,
                   expected.bytes_read);
  }
  if (outcome.pointer != expected.pointer) {
    return Differs(Symptom::kPointer, "at the end the pointer", outcome.pointer, expected.pointer);
  }
  return std::nullopt;
}

}  // namespace

Prepared Oracle::Prepare(const Specimen& specimen, const Backend& backend, const Options& options) {
  BFBENCH_RETURN_IF_ERROR(CanCompile(backend, options));
  if (specimen.source != translated_source_ || specimen.dialect != translated_dialect_) {
    translations_.clear();
    translated_source_ = specimen.source;
    translated_dialect_ = specimen.dialect;
  }
  const PassSet passes = options.passes.Without(backend.deferred_passes);
  auto known = std::ranges::find(translations_, passes, &Translation::passes);
  if (known == translations_.end()) {
    BFBENCH_ASSIGN_OR_RETURN(Program program, Translate({"fuzz", specimen.source}, specimen.dialect,
                                                        {passes, rewrites_}));
    BFBENCH_RETURN_IF_ERROR(Verify(program));
    known = translations_.insert(known, {passes, std::move(program)});
  }
  return backend.prepare(known->program, options);
}

// Little longer than the program needs, so that code which strays past kMaxSpeculation faults.
absl::StatusOr<Tape*> Oracle::BlankTape(const Sample& sample) {
  const auto& [specimen, expected] = sample;
  const uint64_t cells =
      std::bit_ceil<uint64_t>(std::max({-expected.leftmost, expected.rightmost(), int64_t{64}}));
  const auto reach = std::bit_ceil<uint32_t>(std::max<size_t>(specimen.source.size(), 1 << 20));
  const std::tuple key(specimen.dialect.cell_bits, cells, reach);
  if (const auto found = tapes_.find(key); found != tapes_.end()) return &found->second;
  BFBENCH_ASSIGN_OR_RETURN(Tape tape, Tape::Reserve(specimen.dialect.width(), cells, reach));
  return &tapes_.emplace(key, std::move(tape)).first->second;
}

std::optional<Failure> Oracle::Judge(const Sample& sample, const Trial& trial) {
  const auto& [specimen, expected] = sample;
  const Options options{.dialect = specimen.dialect,
                        .passes = trial.passes,
                        .vectors = trial.vectors,
                        .warm_up = trial.warm_up,
                        .registers = trial.registers,
                        .checks_code = true,
                        .rewrites = rewrites_};
  const Prepared executable = Prepare(specimen, *trial.backend, options);
  if (!executable.ok()) return Refusal(executable.status());
  const absl::StatusOr<Tape*> blank = BlankTape(sample);
  if (!blank.ok()) return Refusal(blank.status());
  Tape& tape = **blank;

  const bool halts = expected.fate == Fate::kHalts;
  MemoryStreams streams(specimen.input, expected.output.size() + 1);
  const Outcome outcome =
      Execute(**executable, tape, streams, {.timeout_seconds = halts ? 0 : endless_seconds_});
  if (halts || outcome.ending != Ending::kHalted) {
    if (auto failure = CompareOutput(streams.output(), expected)) return failure;
  }
  if (auto failure = CompareEnding(outcome, expected)) return failure;
  if (halts) return CompareTape(tape, expected);
  if (tape.Overran()) return {{Symptom::kTape, "it changes cells that it should never reach"}};
  const auto cells = static_cast<int64_t>(tape.cells_each_side());
  tape.Clear(-cells, cells);
  return std::nullopt;
}

std::optional<Failure> Oracle::Judge(const Sample& sample, const Trial& trial, Board& board,
                                     uint64_t index, double patience) {
  const bool endless = sample.expected.fate == Fate::kNeverHalts;
  const double seconds =
      patience * ExpectedSeconds(trial, sample) + (endless ? endless_seconds_ : 0);
  board.Post(index, trial, seconds);
  ++board.tally.runs;
  return trial.outsider != nullptr ? trial.outsider->Judge(sample, seconds) : Judge(sample, trial);
}

}  // namespace bfbench::fuzz
