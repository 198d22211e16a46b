#include "harness/gate/judgement.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "harness/corpus/excerpts.h"
#include "harness/system/console.h"

namespace bfbench {
namespace {

using End = Attempt::End;

std::string WithLineFeeds(std::string_view text) {
  return absl::StrReplaceAll(std::string(text), {{"\r\n", "\n"}, {"\r", "\n"}});
}

std::string_view WithoutFinalNewline(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
  return text;
}

std::string CommonCause(std::string_view expected, std::string_view actual) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (expected.starts_with(kByteOrderMark) && !actual.starts_with(kByteOrderMark)) {
    return "; the expected output starts with a byte order mark";
  }
  if (WithLineFeeds(expected) == WithLineFeeds(actual)) return "; only the line endings differ";
  const std::string_view expected_lines = WithoutFinalNewline(expected);
  const std::string_view actual_lines = WithoutFinalNewline(actual);
  if (expected_lines == actual_lines) return "; only a final newline differs";
  if (WithLineFeeds(expected_lines) == WithLineFeeds(actual_lines)) {
    return "; only the line endings and a final newline differ";
  }
  if (!expected.starts_with(actual)) return "";
  return absl::StrCat("; the output stops after ", actual.size(), " of ", expected.size(),
                      " bytes");
}

Judgement Wrong(std::string detail) { return {SampleStatus::kWrong, std::move(detail)}; }

std::string FirstLine(const std::string& text) { return text.substr(0, text.find('\n')); }

Judgement JudgeOutput(const Case& program, const Attempt& attempt) {
  if (!program.expected_output) return attempt.halted() ? Unchecked() : Judgement();
  const std::string_view expected = program.expected_output->view();
  const std::string_view actual = attempt.output;
  // At a limit, one output may be a prefix of another.
  const bool agrees = attempt.halted()
                          ? actual == expected
                          : actual.starts_with(expected) || expected.starts_with(actual);
  return agrees ? Judgement() : Wrong(DescribeMismatch(expected, actual));
}

}  // namespace

Judgement Unchecked() {
  return {SampleStatus::kUnchecked,
          "there is no .out file, and the reference interpreter did not finish"};
}

Judgement Judge(const Case& program, const Attempt& attempt) {
  switch (attempt.end) {
    case End::kTimeout: return {SampleStatus::kTimeout, attempt.message};
    case End::kCrashed: return {SampleStatus::kCrash, FirstLine(attempt.message)};
    case End::kUnsupported: return {SampleStatus::kUnsupported, attempt.message};
    default: break;
  }
  const std::string happened = attempt.halted() ? "it halted" : FirstLine(attempt.message);
  switch (program.settings.outcome) {
    case Expected::kSyntaxError:
      return attempt.end == End::kRejected ? Judgement()
                                           : Wrong("expected a syntax error, but got: " + happened);
    case Expected::kTapeLimit:
      return attempt.end == End::kTapeLimit
                 ? JudgeOutput(program, attempt)
                 : Wrong("expected the tape limit, but got: " + happened);
    default: break;
  }
  if (attempt.halted()) return JudgeOutput(program, attempt);
  if (attempt.end == End::kFlooded && program.expected_output) {
    return Wrong(happened + "; " +
                 DescribeMismatch(program.expected_output->view(), attempt.output));
  }
  return Wrong(happened);
}

Judgement Judge(const FinalState& state, const ReferenceState& witness) {
  const auto& [reference, expected] = witness;
  if (state.bytes_read != expected.bytes_read) {
    return Wrong(absl::StrCat("read ", state.bytes_read, " bytes, but ", reference, " read ",
                              expected.bytes_read));
  }
  if (state.pointer != expected.pointer) {
    return Wrong(absl::StrCat("halted on cell ", state.pointer, ", but ", reference, " on cell ",
                              expected.pointer));
  }
  if (state.tape_hash != expected.tape_hash) {
    return Wrong("the final tape differs from that of " + reference);
  }
  return {};
}

std::string DescribeMismatch(std::string_view expected, std::string_view actual) {
  const size_t position = std::ranges::mismatch(expected, actual).in1 - expected.begin();
  return absl::StrCat("output differs at byte ", position, ": expected ",
                      Excerpt(expected, position), ", got ", Excerpt(actual, position),
                      CommonCause(expected, actual));
}

std::string DescribeJudgement(const std::string& label, const Case& program,
                              const Judgement& judgement) {
  return Printable(absl::StrCat(label, ": ", program.path, ": ",
                                std::string(Name(judgement.status)), ": ", judgement.detail));
}

Bounds BoundsFor(const Case& program, Bounds bounds) {
  bounds.timeout_seconds *= program.settings.patience;
  if (!program.expected_output) {
    bounds.max_output = std::min(bounds.max_output, kMaxUnexpectedOutput);
  } else if (program.settings.outcome == Expected::kOk) {
    bounds.max_output = 2 * program.expected_output->view().size() + 4096;
  }
  return bounds;
}

}  // namespace bfbench
