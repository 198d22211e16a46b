// Whether an attempt did what its program should.
#pragma once

#include <string>
#include <string_view>

#include "harness/corpus/case.h"
#include "harness/results/sample.h"
#include "harness/runners/attempt.h"

namespace bfbench {

struct Judgement {
  SampleStatus status = SampleStatus::kOk;
  std::string detail = {};  // One line.

  bool ok() const { return status == SampleStatus::kOk; }
};

// Being too slow, or of another dialect, is no fault.
constexpr bool IsFault(SampleStatus status) {
  return status == SampleStatus::kWrong || status == SampleStatus::kCrash ||
         status == SampleStatus::kDisputed;
}

// Of a program that has no expected output.
inline constexpr size_t kMaxUnexpectedOutput = size_t{32} << 20;

// What an attempt gets that halted, with nothing to compare its output with.
Judgement Unchecked();

Judgement Judge(const Case& program, const Attempt& attempt);

struct ReferenceState {
  std::string backend;
  FinalState state;
};

// Wrong if `state` is not that in which `witness` left the same program.
Judgement Judge(const FinalState& state, const ReferenceState& witness);

// The first byte that differs, an excerpt of each, and the cause where it is a common one.
std::string DescribeMismatch(std::string_view expected, std::string_view actual);

// "label: program: status: detail".
std::string DescribeJudgement(const std::string& label, const Case& program,
                              const Judgement& judgement);

// `bounds`, with the program's patience, and no more room for output than it takes to explain a
// mismatch.
Bounds BoundsFor(const Case& program, Bounds bounds);

}  // namespace bfbench
