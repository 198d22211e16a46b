#include "harness/engines/probes/examiner.h"

#include "absl/strings/str_cat.h"
#include "harness/corpus/excerpts.h"

namespace bfbench {
namespace {

constexpr char kMark = '*';
constexpr char kEndMark = '$';

// Counts the cell down with a mark for each unit, but stops at Readout::kLarge.
std::string CountDown() {
  constexpr int kRounds = 15;
  const std::string unless_zero = ">+<[->>>.<<-]>[->]<<";
  return absl::StrCat(">>>", Add(kMark), ">", Add(kRounds), "[>", Add(Readout::kLarge / kRounds),
                      "[<<<<<", unless_zero, ">>>>>-]<-]<", Add(kEndMark - kMark), ".");
}

}  // namespace

std::string Repeat(std::string_view code, int64_t count) {
  std::string repeated;
  while (count-- > 0) repeated += code;
  return repeated;
}

bool Readout::stopped() const {
  const bool ended_quietly = attempt.halted() || attempt.end == Attempt::End::kRejected;
  return !value &&
         (attempt.refused || (ended_quietly && attempt.output.find(kEndMark) == std::string::npos));
}

std::string Readout::Describe() const {
  if (value == kLarge) return "gave a large or negative number";
  if (value) return absl::StrCat("gave ", *value);
  return attempt.halted() && stopped() ? "ended the program" : WhatHappened(attempt);
}

std::string WhatHappened(const Attempt& attempt) {
  return attempt.halted() ? "printed " + Excerpt(attempt.output) : attempt.message;
}

EngineAttempt Examiner::Run(Job job, std::optional<double> timeout_seconds) {
  constexpr size_t kMaxOutput = 64 << 10;
  if (!is_over()) {
    job.cell_bits = cell_bits_;
    absl::StatusOr<EngineAttempt> attempt = engine_.Run(
        job,
        {.timeout_seconds = timeout_seconds.value_or(timeout_seconds_), .max_output = kMaxOutput});
    if (attempt.ok()) return *std::move(attempt);
    status_ = attempt.status();
  }
  return {{Attempt::End::kCrashed}};
}

bool Examiner::Prints(std::string_view code, std::string_view input, std::string_view output) {
  const Attempt attempt = Run({code, input});
  return attempt.halted() && attempt.output == output;
}

void Examiner::Demand(std::string_view code, std::string_view input, std::string_view output,
                      const std::string& meaning) {
  const Attempt attempt = Run({code, input});
  if (attempt.halted() && attempt.output == output) return;
  Fail(absl::StrCat(meaning, ": ", Abridge(code), " should print ", Excerpt(output), ", but ",
                    WhatHappened(attempt)));
}

Readout Examiner::Read(const std::string& code, std::string_view input,
                       std::optional<double> timeout_seconds) {
  Readout readout{std::nullopt, Run({code + CountDown(), input}, timeout_seconds)};
  const std::string& output = readout.attempt.output;
  if (readout.attempt.halted() && output.ends_with(kEndMark) &&
      output.find_first_not_of(kMark) == output.size() - 1) {
    readout.value = output.size() - 1;
  }
  return readout;
}

void Examiner::Fail(std::string flaw) {
  if (!dialect.flaw) dialect.flaw = std::move(flaw);
}

}  // namespace bfbench
