#include "harness/fuzz/outsider.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "harness/corpus/names.h"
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
void KeepToText(Specimen& specimen, const EngineDialect& dialect) {
  const std::string up(kFirstPrintable, '+');
  const std::string down(kFirstPrintable, '-');
  if (!dialect.raw_output) absl::StrReplaceAll({{".", up + "." + down}}, &specimen.source);
  if (dialect.raw_input) return;
  absl::StrReplaceAll({{",", "," + down}}, &specimen.source);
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
  for (const int asked : kCellWidths) {
    if (engine.takes_cell_bits() ? asked != cell_bits.value_or(asked) : asked != kCellWidths[0]) {
      continue;
    }
    BFBENCH_ASSIGN_OR_RETURN(const EngineDialect dialect,
                             ProbeDialect(engine, asked, kProbeSeconds));
    const std::string mode =
        engine.takes_cell_bits() ? absl::StrCat(" with {cell_bits} ", asked) : "";
    PrintNote(absl::StrCat(engine.name(), mode, ": ", Describe(dialect)));
    const bool is_wanted =
        dialect.cell_bits == cell_bits.value_or(dialect.cell_bits) && (!eof || eof == dialect.eof);
    // An engine may refuse the wider cells. If it fails with the first, that is for the fuzzer to
    // show.
    if (is_wanted && (!dialect.failure || outsider.modes_.empty())) {
      outsider.modes_.push_back({asked, dialect});
    }
  }
  if (outsider.modes_.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "engine ", engine.name(), " does not have the dialect that --cell-bits and --eof ask for"));
  }
  BFBENCH_ASSIGN_OR_RETURN(const Attempt trivial,
                           engine.Run("+", "", outsider.modes_[0].asked_bits, {kProbeSeconds}));
  if (trivial.halted())
    outsider.start_up_seconds_ = 1e-9 * static_cast<double>(trivial.usage.wall_ns);
  return outsider;
}

Sample Outsider::Generate(Dice& dice, std::span<const Specimen> originals) const {
  const EngineDialect dialect = dice.Among(modes_).dialect;
  for (;;) {
    Sample sample =
        fuzz::Generate(dice, {dialect.cell_bits, dialect.eof.value_or(EofRule::kZero)}, originals);
    auto& [specimen, expected] = sample;
    KeepToText(specimen, dialect);
    expected = Interpret(specimen, expected.steps * 4);
    if (expected.fate != Fate::kHalts) continue;
    if (-expected.leftmost > dialect.cells_left) specimen.source.insert(0, -expected.leftmost, '>');
    specimen.source += TapeDump(expected, dialect.raw_output);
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
    return dialect.cell_bits == specimen.dialect.cell_bits &&
           (dialect.wraps || !expected.wrapped) &&
           (dialect.eof == specimen.dialect.eof || expected.reads_past_end == 0) &&
           dialect.Holds(expected.leftmost, expected.rightmost()) &&
           (dialect.raw_input || IsPlainText(specimen.input)) &&
           (dialect.raw_output || IsPlainText(expected.output));
  });
  return found == modes_.end() ? nullptr : &*found;
}

double Outsider::ExpectedSeconds(const Behaviour& expected) const {
  return 0.03 + 2 * start_up_seconds_ + 1e-6 * expected.commands;
}

std::optional<Failure> Outsider::Judge(const Sample& sample, double timeout_seconds) const {
  constexpr size_t kSpareOutput = 4096;
  const auto& [specimen, expected] = sample;
  const absl::StatusOr<Attempt> attempt = engine_.Run(
      specimen.source, specimen.input, ModeFor(sample)->asked_bits,
      {.timeout_seconds = timeout_seconds, .max_output = expected.output.size() + kSpareOutput});
  if (absl::IsCancelled(attempt.status())) return std::nullopt;
  if (!attempt.ok()) return Refusal(attempt.status());
  switch (attempt->end) {
    case Attempt::End::kHalted:
    case Attempt::End::kFlooded: return CompareOutput(attempt->output, expected);
    case Attempt::End::kTimeout: return Hang();
    default: return {{Symptom::kCrash, "the process " + attempt->message}};
  }
}

}  // namespace bfbench::fuzz
