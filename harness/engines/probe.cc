#include "harness/engines/probe.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "harness/corpus/names.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// A plain interpreter would take minutes to count to 2^32, so it is not waited for.
constexpr double kWideCellSeconds = 1;

std::string Repeat(std::string_view code, int count) {
  std::string repeated;
  while (count-- > 0) repeated += code;
  return repeated;
}

// Leaves 2^`bits` in the current cell.
std::string PowerOfTwo(int bits) { return "+" + Repeat("[>++++++++++++++++<-]>", bits / 4); }

// Puts yes-or-no questions to an engine. After an error every answer is no.
class Examiner {
 public:
  Examiner(const Engine& engine, int cell_bits, double timeout_seconds)
      : engine_(engine), cell_bits_(cell_bits), timeout_seconds_(timeout_seconds) {}

  const absl::Status& status() const { return status_; }

  Attempt Run(std::string_view code, std::string_view input, double timeout_seconds) {
    if (status_.ok()) {
      absl::StatusOr<Attempt> attempt = engine_.Run(
          code, input, cell_bits_, {.timeout_seconds = timeout_seconds, .max_output = 4096});
      if (attempt.ok()) return *std::move(attempt);
      status_ = attempt.status();
    }
    return {Attempt::End::kCrashed};
  }

  bool Prints(std::string_view code, std::string_view input, std::string_view output) {
    const Attempt attempt = Run(code, input, timeout_seconds_);
    return attempt.halted() && attempt.output == output;
  }

  // Whether `code` ends on a cell that is zero. The test takes the same time for any value.
  std::optional<bool> EndsOnZero(const std::string& code, double timeout_seconds) {
    const Attempt attempt =
        Run(code + ">+<[>-]>[>]<" + Repeat("+", '0') + ".", "", timeout_seconds);
    if (!attempt.halted() || (attempt.output != "0" && attempt.output != "1")) return std::nullopt;
    return attempt.output == "1";
  }
  std::optional<bool> EndsOnZero(const std::string& code) {
    return EndsOnZero(code, timeout_seconds_);
  }

  // The input sets the distance. Every cell on the way is tested and filled, since an engine that
  // checks no bounds often survives a few stray writes.
  bool Reaches(int64_t last) {
    const std::string step = ">[.[-]]";
    const std::string fill = step + "," + Repeat("-", '\n');
    std::string walk = absl::StrCat(Repeat("+", 'A'), step, fill, "[", fill, "]<[<]<.");
    if (last < 0) walk = absl::StrReplaceAll(walk, {{"<", ">"}, {">", "<"}});
    return Prints(walk, std::string(std::abs(last) - 2, 'x') + '\n', "A");
  }

 private:
  const Engine& engine_;
  int cell_bits_;
  double timeout_seconds_;
  absl::Status status_;
};

void ProbeCells(Examiner& examiner, std::optional<int> asked_for, EngineDialect& dialect) {
  if (examiner.EndsOnZero("") != true) return;
  if (examiner.EndsOnZero("-+") != true) {
    dialect.wraps = false;
    return;
  }
  for (const int bits : {8, 16}) {
    dialect.cell_bits = bits;
    const std::optional<bool> wrapped = examiner.EndsOnZero(PowerOfTwo(bits));
    dialect.wraps = wrapped == true;
    if (wrapped != false) return;
  }
  for (const int bits : {32, 64}) {
    dialect.cell_bits = bits;
    const std::optional<bool> wrapped = examiner.EndsOnZero(PowerOfTwo(bits), kWideCellSeconds);
    dialect.wraps = wrapped == true;
    if (!wrapped && asked_for >= bits) {
      dialect.cell_bits = *asked_for;
      dialect.wraps = true;
    }
    if (wrapped != false) return;
  }
}

void ProbeEof(Examiner& examiner, EngineDialect& dialect) {
  // Indexed by EofRule: what brings a cell that held 2 back to zero.
  constexpr std::array kCorrections = {"", "--", "+"};
  if (examiner.EndsOnZero("++--") != true) return;
  for (size_t rule = 0; rule < kCorrections.size(); ++rule) {
    dialect.eof = static_cast<EofRule>(rule);
    if (examiner.EndsOnZero(absl::StrCat("++,", kCorrections[rule])) == true) return;
  }
  dialect.eof = std::nullopt;
}

void ProbeTapeEnds(Examiner& examiner, EngineDialect& dialect) {
  // Fewer stray cells than the first of these could be padding that happens to be blank.
  constexpr std::array<int64_t, 5> kLengths = {256, 1'000, 30'000, 65'536, kLongestProbedTape + 1};
  for (const int64_t cells : kLengths) {
    if (!examiner.Reaches(cells - 1)) break;
    dialect.cells_right = cells - 1;
  }
  for (const int64_t cells : kLengths) {
    const int64_t distance = std::min(cells, kLongestProbedTape);
    if (!examiner.Reaches(-distance)) break;
    dialect.cells_left = distance;
  }
}

void ProbeBytes(Examiner& examiner, EngineDialect& dialect) {
  std::string every_byte(256, '\0');
  std::iota(every_byte.begin(), every_byte.end(), '\0');
  dialect.raw_output = examiner.Prints("." + Repeat("+.", 255), "", every_byte);
  if (!examiner.Prints(",.,.", "a\n", "a\n")) return;
  // Each byte is taken from what was read, so that the answer is plain text. CRLF comes last.
  const std::string input = every_byte + "\r\n";
  std::string code = Repeat("+", 'A') + ">";
  for (const char byte : input) {
    absl::StrAppend(&code, ",", Repeat("-", static_cast<uint8_t>(byte)), "[<+>>]");
  }
  dialect.raw_input = examiner.Prints(code + "<.", input, "A");
}

}  // namespace

bool EngineDialect::Holds(int64_t leftmost, int64_t rightmost) const {
  return -leftmost <= cells_left && rightmost - leftmost <= cells_right;
}

bool IsPlainText(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](char c) { return absl::ascii_isprint(c) || c == '\n'; });
}

std::string Describe(const EngineDialect& dialect) {
  if (dialect.failure) return "fails a program that prints one letter: " + *dialect.failure;
  const auto bytes = [](bool raw) { return raw ? "raw" : "text"; };
  return absl::StrCat(
      dialect.wraps ? "" : "at least ", dialect.cell_bits, "-bit cells",
      dialect.wraps ? "" : " not seen to wrap", ", ",
      dialect.eof ? "eof=" + Name(*dialect.eof) : "no known eof rule", ", at least ",
      std::min(dialect.cells_right + 1, kLongestProbedTape), " cells and ",
      dialect.cells_left == 0 ? "none" : absl::StrCat(dialect.cells_left), " to the left, ",
      bytes(dialect.raw_input), " input, ", bytes(dialect.raw_output), " output");
}

absl::StatusOr<EngineDialect> ProbeDialect(const Engine& engine, int cell_bits,
                                           double timeout_seconds) {
  Examiner examiner(engine, cell_bits, timeout_seconds);
  EngineDialect dialect;
  const Attempt simplest = examiner.Run(Repeat("+", 'A') + ".", "", timeout_seconds);
  if (!simplest.halted() || simplest.output != "A") {
    dialect.failure = simplest.halted() ? "the output is wrong" : simplest.message;
  } else {
    ProbeCells(examiner, engine.takes_cell_bits() ? std::optional(cell_bits) : std::nullopt,
               dialect);
    ProbeEof(examiner, dialect);
    ProbeTapeEnds(examiner, dialect);
    ProbeBytes(examiner, dialect);
  }
  BFBENCH_RETURN_IF_ERROR(examiner.status());
  return dialect;
}

absl::StatusOr<bool> ProbeTape(const Engine& engine, int cell_bits, int64_t last,
                               double timeout_seconds) {
  Examiner examiner(engine, cell_bits, timeout_seconds);
  const bool reaches = examiner.Reaches(last);
  BFBENCH_RETURN_IF_ERROR(examiner.status());
  return reaches;
}

}  // namespace bfbench
