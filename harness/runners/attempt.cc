#include "harness/runners/attempt.h"

#include "absl/strings/ascii.h"
#include "harness/system/isolate.h"

namespace bfbench {
namespace {

// Node.js and the JVM give the cause before their stack trace, and Python after it.
std::string LastWords(const std::string& errors) {
  constexpr size_t kBytesAtEachEnd = 200;
  std::string words = errors;
  absl::RemoveExtraAsciiWhitespace(&words);
  if (words.empty()) return "";
  if (words.size() > 2 * kBytesAtEachEnd) {
    words.replace(kBytesAtEachEnd, words.size() - 2 * kBytesAtEachEnd, " ... ");
  }
  for (char& byte : words) {
    if (!absl::ascii_isprint(byte)) byte = absl::ascii_isspace(byte) ? ' ' : '?';
  }
  return ": " + words;
}

}  // namespace

Attempt ToAttempt(ProcessResult process, const Bounds& bounds) {
  Attempt attempt{.output = std::move(process.output), .usage = process.usage};
  if (process.end == ProcessEnd::kTimedOut) {
    attempt.end = Attempt::End::kTimeout;
    attempt.message = DescribeTimeout(bounds.timeout_seconds);
  } else if (process.end == ProcessEnd::kFlooded) {
    attempt.end = Attempt::End::kFlooded;
    attempt.message = "wrote far more than expected" + LastWords(process.errors);
  } else if (process.wait_status != 0) {
    attempt.end = Attempt::End::kCrashed;
    attempt.message = DescribeExit(process.wait_status) + LastWords(process.errors);
  }
  return attempt;
}

}  // namespace bfbench
