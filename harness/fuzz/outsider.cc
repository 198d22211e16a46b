#include "harness/fuzz/outsider.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "harness/corpus/names.h"
#include "harness/engines/probes/limits.h"
#include "harness/engines/probes/probe.h"
#include "harness/fuzz/generate/generator.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench::fuzz {
namespace {

constexpr double kProbeSeconds = 10;
constexpr double kMaxCommands = 100'000;
constexpr int kFirstPrintable = ' ';
constexpr int kLastPrintable = '~';

// Small values travel as printable bytes.
void KeepToText(Specimen& specimen) {
  const std::string up(kFirstPrintable, '+');
  const std::string down(kFirstPrintable, '-');
  absl::StrReplaceAll({{".", up + "." + down}, {",", "," + down}}, &specimen.source);
  for (char& byte : specimen.input) {
    byte =
        static_cast<char>(std::min(static_cast<uint8_t>(byte) + kFirstPrintable, kLastPrintable));
  }
}

// Prints the low byte of the cells that the program has been on, of those near where it ends.
std::string TapeDump(const Behaviour& done, bool raw) {
  constexpr int64_t kRadius = 100;
  const int64_t first = std::max(done.leftmost, done.pointer - kRadius);
  const int64_t last = std::min(done.rightmost(), done.pointer + kRadius);
  std::string code = Moves(first - done.pointer);
  for (int64_t index = first; index <= last; ++index) {
    const int byte = static_cast<uint8_t>(done.CellAt(index));
    if (!raw) code += Repeated(std::clamp(byte, kFirstPrintable, kLastPrintable) - byte, '+', '-');
    code += index < last ? ".>" : ".";
  }
  return code;
}

}  // namespace

absl::StatusOr<Outsider> Outsider::Create(EngineSpec spec, std::string flag,
                                          std::optional<int> cell_bits,
                                          std::optional<EofRule> eof) {
  BFBENCH_ASSIGN_OR_RETURN(Engine created, Engine::Create(std::move(spec)));
  Outsider outsider(std::move(created), std::move(flag));
  const Engine& engine = outsider.engine_;
  Turn::File();
  std::optional<int> only_mode = engine.spec().declared.cell_bits;
  if (!only_mode) only_mode = engine.takes_cell_bits() ? cell_bits : kCellWidths[0];
  for (const int asked : kCellWidths) {
    if (asked != only_mode.value_or(asked)) continue;
    BFBENCH_ASSIGN_OR_RETURN(const EngineDialect dialect,
                             ProbeDialect(engine, asked, kProbeSeconds));
    const std::string mode =
        engine.takes_cell_bits() ? absl::StrCat(" with {cell_bits} ", asked) : "";
    // An engine need not offer the wider cells.
    if (dialect.refuses_all && !outsider.modes_.empty()) continue;
    PrintNote(absl::StrCat(engine.name(), mode, ": ", Describe(dialect)));
    const bool is_wanted = dialect.cell_bits == cell_bits.value_or(dialect.cell_bits) &&
                           (!eof || eof == dialect.eof_rule());
    if (is_wanted || dialect.flaw) outsider.modes_.push_back({asked, dialect});
  }
  if (outsider.modes_.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "engine ", engine.name(), " does not have the dialect that --cell-bits and --eof ask for"));
  }
  BFBENCH_ASSIGN_OR_RETURN(const Attempt trivial,
                           engine.Run({"+", "", outsider.modes_[0].asked_bits}, {kProbeSeconds}));
  if (trivial.halted())
    outsider.start_up_seconds_ = 1e-9 * static_cast<double>(trivial.usage.wall_ns);
  return outsider;
}

bool Outsider::is_flawed() const {
  return std::ranges::any_of(modes_,
                             [](const Mode& mode) { return mode.dialect.flaw.has_value(); });
}

Sample Outsider::Generate(Dice& dice, std::span<const Specimen> originals) const {
  const EngineDialect dialect = dice.Among(modes_).dialect;
  for (;;) {
    Sample sample = fuzz::Generate(
        dice, {dialect.cell_bits, dialect.eof_rule().value_or(EofRule::kZero)}, originals);
    auto& [specimen, expected] = sample;
    if (dialect.eof == EngineEof::kNoInput) std::ranges::replace(specimen.source, ',', '+');
    if (dialect.io == Io::kText) KeepToText(specimen);
    expected = Interpret(specimen, expected.steps * 4);
    if (expected.fate != Fate::kHalts) continue;
    if (-expected.leftmost > dialect.cells_left) specimen.source.insert(0, -expected.leftmost, '>');
    specimen.source += TapeDump(expected, dialect.io == Io::kBytes);
    expected = Interpret(specimen);
    if (Admits(sample)) return sample;
  }
}

const Outsider::Mode* Outsider::ModeFor(const Sample& sample) const {
  const Specimen& specimen = sample.specimen;
  const Behaviour& expected = sample.expected;
  if (expected.fate != Fate::kHalts || expected.commands > kMaxCommands) return nullptr;
  const auto found = std::ranges::find_if(modes_, [&](const Mode& mode) {
    const EngineDialect& dialect = mode.dialect;
    const bool wraps = dialect.overflow == Overflow::kWrap && !dialect.may_be_wider;
    const bool writes_wide = dialect.writes_low_byte && dialect.io == Io::kBytes;
    return dialect.cell_bits == specimen.dialect.cell_bits && (wraps || !expected.wrapped) &&
           (writes_wide || !expected.wrote_wide) &&
           (dialect.eof_rule() == specimen.dialect.eof || expected.reads_past_end == 0) &&
           (dialect.eof != EngineEof::kNoInput || expected.bytes_read == 0) &&
           dialect.Holds(expected.leftmost, expected.rightmost()) &&
           dialect.Carries(specimen.input) && dialect.Carries(expected.output);
  });
  return found == modes_.end() ? nullptr : &*found;
}

double Outsider::ExpectedSeconds(const Behaviour& expected) const {
  return 0.03 + 2 * start_up_seconds_ + 1e-6 * expected.commands;
}

std::optional<Failure> Outsider::Judge(const Sample& sample, double timeout_seconds) const {
  std::optional<Failure> failure = Run(sample, timeout_seconds, turn_);
  if (!failure || turn_ == Turn::Kind::kAlone) return failure;
  failure = Run(sample, timeout_seconds, Turn::Kind::kAlone);
  if (!failure) turn_ = Turn::Kind::kAlone;
  return failure;
}

std::optional<Failure> Outsider::Run(const Sample& sample, double timeout_seconds,
                                     Turn::Kind kind) const {
  constexpr size_t kSpareOutput = 4096;
  const auto& [specimen, expected] = sample;
  const Job job = {specimen.source, specimen.input, ModeFor(sample)->asked_bits};
  const Turn turn(kind);
  const absl::StatusOr<EngineAttempt> attempt = engine_.Run(
      job,
      {.timeout_seconds = timeout_seconds, .max_output = expected.output.size() + kSpareOutput});
  if (absl::IsCancelled(attempt.status())) return std::nullopt;
  if (!attempt.ok()) return Refusal(attempt.status());
  if (attempt->refused && FindLimit(engine_, job, *attempt, kProbeSeconds).value_or(std::nullopt)) {
    return std::nullopt;
  }
  switch (attempt->end) {
    case Attempt::End::kUnsupported: return std::nullopt;
    case Attempt::End::kRejected: return {{Symptom::kOutput, attempt->message}};
    case Attempt::End::kHalted:
    case Attempt::End::kFlooded: return CompareOutput(attempt->output, expected);
    case Attempt::End::kTimeout: return Hang();
    default: return {{Symptom::kCrash, "the process " + attempt->message}};
  }
}

}  // namespace bfbench::fuzz
