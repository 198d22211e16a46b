// Whether a program that was written for one dialect may be judged in another.
#pragma once

#include "absl/status/statusor.h"
#include "harness/corpus/case.h"
#include "harness/profile/survey.h"
#include "harness/runners/attempt.h"

namespace bfbench {

Case InDialect(Case program, int cell_bits, EofRule eof);

// Whether `variant` gives the output of `program`, on no more tape and with at most twice the work.
// The same output is not enough: `-[-]` prints the same with wider cells, but hours later.
absl::StatusOr<bool> RunsAlike(const Case& program, const Case& variant, Surveyor& surveyor,
                               const Bounds& bounds);

// Sets Case::misfit if flags have changed the dialect to one in which the expected output does not
// hold.
absl::Status CheckRecordedDialect(Case& program, const Bounds& bounds);

}  // namespace bfbench
