// Whether there is input, what its end does, and whether bytes pass unchanged.

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "harness/corpus/excerpts.h"
#include "harness/engines/probes/examiner.h"

namespace bfbench {
namespace {

constexpr int kBefore = 5;  // What the cell holds before a read.

std::string DeclareIfMeant(const std::string& line) {
  return "; if that is meant, declare it in an engines file: " + line;
}

// An exception that nothing caught is an oversight, unless the author says otherwise.
void RejectException(Examiner& examiner, const Readout& readout, EngineEof choice,
                     const std::string& what) {
  if (!readout.attempt.threw || examiner.declared().eof == choice) return;
  examiner.Fail(what + readout.Describe() + DeclareIfMeant("eof = \"" + Name(choice) + "\""));
}

// An engine without input ignores `,` or refuses it, whatever the input is.
bool HasInput(Examiner& examiner) {
  const Readout letter = examiner.Read(Add(kBefore) + ",", "A\n");
  const Readout digit = examiner.Read(Add(kBefore) + ">+[<,>-]<", "7\n");
  if (letter.value == 'A' && digit.value == '7') return true;
  const bool ignores = letter.value == kBefore && digit.value == kBefore;
  const bool refuses = letter.stopped() && letter.attempt.refused && digit.attempt.refused;
  RejectException(examiner, letter, EngineEof::kNoInput, "reading \"A\" ");
  if (!ignores && !refuses) {
    examiner.Fail(letter.value == 'A' ? "reading \"7\", which is 55, " + digit.Describe()
                                      : "reading \"A\", which is 65, " + letter.Describe());
  }
  return false;
}

// `code` ends by reading past the end into a cell that holds `before`.
std::optional<EngineEof> RuleOf(Examiner& examiner, const std::string& code, std::string_view input,
                                int before, const std::string& what) {
  const Readout readout = examiner.Read(code, input);
  RejectException(examiner, readout, EngineEof::kError, what);
  if (readout.stopped()) return readout.attempt.refused ? EngineEof::kError : EngineEof::kHalt;
  if (readout.value == 0) return EngineEof::kZero;
  if (readout.value == before) return EngineEof::kUnchanged;
  const EngineDialect& dialect = examiner.dialect;
  const int minus_one = dialect.cell_bits == 8 ? 255 : Readout::kLarge;
  if (readout.value == minus_one &&
      (dialect.overflow != Overflow::kWrap || examiner.Read(code + "+", input).value == 0)) {
    return EngineEof::kMinusOne;
  }
  examiner.Fail(what + readout.Describe());
  return std::nullopt;
}

void ProbeEof(Examiner& examiner) {
  const std::optional<EngineEof> first =
      RuleOf(examiner, Add(kBefore) + ",", "", kBefore, "a read at the end of input ");
  const std::optional<EngineEof> later =
      RuleOf(examiner, "+++[>,,<-]>", "A\n", '\n', "reading several times past the end of input ");
  if (!first || !later) return;
  examiner.dialect.eof = *first;
  if (first == later) return;
  examiner.Fail(absl::StrCat("an empty input follows eof=", Name(*first),
                             ", but further reads after a line follow eof=", Name(*later)));
}

void DemandBytes(Examiner& examiner, const std::string& code, const std::string& input,
                 const std::string& bytes, const std::string& way) {
  const Attempt attempt = examiner.Run({code, input});
  if (attempt.halted() && attempt.output == bytes) return;
  const size_t at = std::ranges::mismatch(bytes, attempt.output).in1 - bytes.begin();
  std::string flaw = absl::StrCat(way, " of all 256 bytes ", WhatHappened(attempt));
  if (attempt.halted() && at < bytes.size()) {
    flaw = absl::StrCat(way, " changes byte ", static_cast<uint8_t>(bytes[at]), ": ",
                        Excerpt(bytes.substr(at, 3)), " became ",
                        Excerpt(attempt.output.substr(at, 4)));
  }
  examiner.Fail(flaw + DeclareIfMeant("io = \"text\""));
}

void ProbeBytes(Examiner& examiner) {
  std::string bytes(256, '\0');
  std::iota(bytes.begin(), bytes.end(), '\0');
  DemandBytes(examiner, "." + Repeat("+.", 255), "", bytes, "output");
  if (examiner.dialect.eof == EngineEof::kNoInput) return;
  bytes += "\r\n";
  DemandBytes(examiner, Repeat(",.", std::ssize(bytes)), bytes, bytes, "input");
  // Copying hides a byte that was sign-extended into a wide cell.
  const Readout high = examiner.Read(",", "\xc8");
  if (high.value != 200) examiner.Fail("reading byte 200 " + high.Describe());
}

}  // namespace

void ProbeStreams(Examiner& examiner) {
  examiner.Demand(Add('\n') + ".>" + Add('A') + ".<..>.", "", "\nA\n\nA", "line feeds go wrong");
  if (HasInput(examiner)) {
    examiner.Demand(",.,.,.,.,.,.", "a \n\nb\n", "a \n\nb\n", ", does not read byte by byte");
    ProbeEof(examiner);
  } else if (!examiner.is_over()) {
    examiner.dialect.eof = EngineEof::kNoInput;
  }
  examiner.CheckDeclared("eof", examiner.declared().eof, examiner.dialect.eof);
  if (examiner.dialect.io == Io::kBytes) ProbeBytes(examiner);
}

}  // namespace bfbench
